#include "ui/viewer/viewer.h"

#include <QToolButton>

#include "ui/base/text.h"

namespace akin::ui {

using Tool = PartPicker::Tool;

Viewer::Viewer(const std::filesystem::path& collection_file, const Session& session,
               const Actions& actions)
    : session_(session), picker_(new PartPicker(collection_file)) {
  AddKeysAndTools(actions);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  layout->addWidget(picker_, 1);
  layout->addLayout(NewFooter(actions));
  setBackgroundRole(QPalette::Window);
  setFocusProxy(picker_);
  setContextMenuPolicy(Qt::CustomContextMenu);
  connect(picker_, &PartPicker::ZoomChanged, this, &Viewer::ShowState);
  connect(picker_, &PartPicker::PartChanged, this, &Viewer::ShowState);
  connect(picker_, &PartPicker::DetailsChanged, this, &Viewer::ShowState);
  connect(&session, &Session::Changed, this, &Viewer::ShowState);
}

void Viewer::Show(const Example& example, const Position& position) {
  position_ = position;
  picker_->Pick(example, position.next);
}

void Viewer::TogglePartTool() {
  UseTool(picker_->CurrentTool() == Tool::kRectangle ? Tool::kPan : Tool::kRectangle);
}

void Viewer::Leave() {
  UseTool(Tool::kPan);
  picker_->Fit();
}

QString Viewer::Title() const {
  const QString name =
      Path().empty() && !Current() ? tr("Pasted picture") : PathText(Path().filename());
  return position_.count > 1
             ? tr("%L1 of %L2:  %3").arg(position_.index + 1).arg(position_.count).arg(name)
             : name;
}

QString Viewer::Subtitle() const {
  if (!Current()) return tr("Not in the collection");
  return picker_->Details() ? DetailsText(*picker_->Details()) : QString();
}

bool Viewer::ZoomBy(int steps) {
  picker_->ZoomBy(steps);
  return true;
}

// The hint needs the room more than the buttons' words do.
void Viewer::resizeEvent(QResizeEvent*) {
  const bool roomy = width() >= 120 * fontMetrics().averageCharWidth();
  for (QToolButton* button : footer_buttons_)
    button->setToolButtonStyle(roomy ? Qt::ToolButtonTextBesideIcon : Qt::ToolButtonIconOnly);
}

void Viewer::AddKeysAndTools(const Actions& actions) {
  AddKey(tr("Back"), {{}, {tr("Esc"), tr("Backspace"), tr("Return")}}, [this] { Q_EMIT Closed(); });
  AddKey(tr("Next outline"), {{}, {tr("T")}}, [this] { picker_->ChooseNextOutline(); });
  previous_ = AddKey(tr("Previous"), {Glyph::kPrevious, {tr("Left"), tr("PgUp")}},
                     [this] { Q_EMIT Stepped(-1); });
  next_ = AddKey(tr("Next"), {Glyph::kNext, {tr("Right"), tr("PgDown"), tr("Space")}},
                 [this] { Q_EMIT Stepped(1); });
  zoom_ = AddKey(tr("Fit, or actual size"), {Glyph::kFit, {tr("Z")}},
                 [this] { picker_->ToggleActualSize(); });
  regions_ = AddKey(tr("Regions"), {Glyph::kRegions, {tr("G")}},
                    [this] { UseTool(regions_->isChecked() ? Tool::kRegions : Tool::kPan); });
  part_ = AddKey(tr("Part"), {Glyph::kRectangle}, [this] { TogglePartTool(); });
  part_->setToolTip(actions.choose_part->toolTip());
  regions_->setCheckable(true);
  part_->setCheckable(true);
  for (QAction* action : {part_, regions_, zoom_})
    AddTool(NewButton(action, Qt::ToolButtonTextBesideIcon));
  for (QAction* action : {previous_, next_}) AddTool(NewButton(action));
}

QLayout* Viewer::NewFooter(const Actions& actions) {
  auto* footer = new QHBoxLayout;
  footer->setContentsMargins(10, 5, 6, 5);
  footer->setSpacing(4);
  footer->addWidget(hint_, 1);
  for (QAction* action : {actions.relevant, actions.irrelevant, actions.find_similar}) {
    footer->addWidget(footer_buttons_.emplace_back(NewButton(action)));
  }
  return footer;
}

std::filesystem::path Viewer::Path() const {
  return picker_->Details() ? picker_->Details()->path : Shown().origin;
}

QString Viewer::Hint() const {
  if (Shown().area) return tr("Search for this part, or mark it. Arrows move it, Shift resizes.");
  if (Shown().IsPart()) return tr("Search for these regions, or mark them.");
  if (picker_->CurrentTool() == Tool::kRegions) return tr("Click the regions to look for.");
  if (picker_->CurrentTool() == Tool::kRectangle) {
    return picker_->HasOutlines() ? tr("Click a thing or drag a rectangle. By keys: T or an arrow.")
                                  : tr("Drag a rectangle, or press an arrow.");
  }
  if (!picker_->ReadError().isEmpty())
    return tr("The file cannot be read, so this is its thumbnail.");
  QStringList parts = {PathText(Path().parent_path())};
  if (position_.tile.score) parts.prepend(tr("Score %1").arg(PercentText(*position_.tile.score)));
  if (!position_.tile.note.isEmpty()) parts.prepend(position_.tile.note);
  return parts.join(kDot);
}

void Viewer::ShowState() {
  previous_->setEnabled(position_.index > 0);
  next_->setEnabled(position_.index + 1 < position_.count);
  zoom_->setIconText(PercentText(static_cast<float>(picker_->Zoom())));
  regions_->setChecked(picker_->CurrentTool() == Tool::kRegions);
  part_->setChecked(picker_->CurrentTool() == Tool::kRectangle);
  hint_->setText(Hint());
  hint_->setToolTip(picker_->ReadError().isEmpty() ? QString()
                                                   : PlainTooltip(picker_->ReadError()));

  const Example* marked = session_.ExampleOf(Current().value_or(0));
  const std::optional<Area> match =
      marked != nullptr && marked->area ? marked->area : position_.tile.match;
  picker_->SetMatch(picker_->CurrentTool() == Tool::kPan ? match : std::nullopt);
  picker_->SetRole(session_.RoleOf(Current().value_or(0)));
  picker_->setAccessibleDescription(Title());
  Q_EMIT TitleChanged();
}

}  // namespace akin::ui
