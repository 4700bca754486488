#include "ui/viewer/compare_view.h"

#include <QToolButton>

#include "ui/base/elided_label.h"
#include "ui/base/text.h"

namespace akin::ui {

CompareView::CompareView(const std::filesystem::path& collection_file, const Session& session,
                         const Actions& actions)
    : session_(session), pictures_(new SideBySide(collection_file)) {
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(pictures_);
  setFocusProxy(pictures_);
  setContextMenuPolicy(Qt::CustomContextMenu);
  AddKey(tr("Back"), {{}, {tr("Esc"), tr("Backspace")}}, [this] { Q_EMIT Closed(); });
  AddKey(tr("Previous"), {{}, {tr("Left")}}, [this] { Step(-1); });
  AddKey(tr("Next"), {{}, {tr("Right")}}, [this] { Step(1); });
  QAction* zoom = AddKey(tr("Fit, or actual size"), {Glyph::kFit, {tr("Z")}},
                         [this] { pictures_->Pane(pictures_->Active()).ToggleActualSize(); });
  for (QAction* action : {actions.relevant, actions.irrelevant})
    AddTool(NewButton(action, Qt::ToolButtonTextBesideIcon));
  AddTool(NewButton(zoom));
  connect(pictures_, &SideBySide::ActiveChanged, this, &View::SelectionChanged);
  connect(&session, &Session::Changed, this, &CompareView::ShowRoles);
}

void CompareView::Show(const std::vector<PictureId>& pictures, float aspect, QSize room) {
  const int count = static_cast<int>(pictures.size());
  const auto width_in = [&](int columns) {
    const int rows = (count + columns - 1) / columns;
    return std::min(1.0 * room.width() / columns, 1.0 * aspect * room.height() / rows);
  };
  const int columns = std::ranges::max({count, 2, 1}, {}, width_in);
  std::vector<QWidget*> captions(pictures.size());
  std::ranges::generate(captions, [] { return new ElidedLabel; });
  pictures_->Show(pictures, captions, columns);
  for (int i = 0; i < pictures_->Count(); ++i) {
    auto* caption = static_cast<QLabel*>(captions[i]);
    PicturePane* pane = &pictures_->Pane(i);
    connect(pane, &PicturePane::DetailsChanged, caption, [caption, pane] {
      if (const std::optional<Picture>& picture = pane->Details()) {
        caption->setText(PathText(picture->path.filename()) + kDot + DetailsText(*picture));
      }
    });
  }
  ShowRoles();
}

std::optional<PictureId> CompareView::Current() const {
  if (pictures_->Count() == 0) return std::nullopt;
  return pictures_->PictureAt(pictures_->Active());
}

bool CompareView::ZoomBy(int steps) {
  pictures_->Pane(pictures_->Active()).ZoomBy(steps);
  return true;
}

void CompareView::ShowRoles() {
  for (int i = 0; i < pictures_->Count(); ++i)
    pictures_->Pane(i).SetRole(session_.RoleOf(pictures_->PictureAt(i)));
}

}  // namespace akin::ui
