#include "ui/keywords/info_panel.h"

#include <QFormLayout>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

#include "core/store/keywords/taught_keywords.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

QString ExposureText(const Metadata& metadata) {
  QStringList parts;
  if (const auto seconds = metadata.exposure_seconds) {
    parts << (*seconds < 0.3 ? InfoPanel::tr("1/%1 s").arg(qRound(1 / *seconds))
                             : InfoPanel::tr("%1 s").arg(*seconds, 0, 'g', 3));
  }
  if (metadata.f_number) parts << InfoPanel::tr("f/%1").arg(*metadata.f_number, 0, 'g', 3);
  if (metadata.iso) parts << InfoPanel::tr("ISO %1").arg(*metadata.iso);
  if (const auto focal = metadata.focal_length_mm) {
    parts << InfoPanel::tr("%1 mm").arg(*focal, 0, 'g', 4);
  }
  return parts.join(", ");
}

// Long names must not widen the panel.
QLabel* Narrow(QLabel* label) {
  label->setMinimumWidth(40);
  label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  return label;
}

}  // namespace

InfoPanel::InfoPanel(const Library& library, const Tags& tags, KeywordCommands& commands,
                     const Actions& actions, const Workspace& workspace)
    : commands_(commands), actions_(actions), workspace_(workspace), worker_(library.File()) {
  (new QVBoxLayout(this))->setContentsMargins({});
  connect(&workspace, &Workspace::SelectionChanged, this, &InfoPanel::Load);
  connect(&tags, &Tags::Changed, this, &InfoPanel::Load);
}

void InfoPanel::Load() {
  worker_.Abandon();
  if (!isVisible()) return;
  if (!workspace_.Current()) return Show({});
  worker_.Post(
      [id = *workspace_.Current()](WorkerContext& context) -> std::optional<Info> {
        const std::optional<Picture> picture = LoadPicture(context.Store(), id);
        if (!picture) return std::nullopt;
        return Info{*picture, LoadMetadata(context.Store(), id),
                    SuggestedKeywords(context.Store(), id)};
      },
      [this](const std::optional<Info>& info) { Show(info); });
}

void InfoPanel::Show(const std::optional<Info>& info) {
  delete std::exchange(page_, new QWidget);
  auto* column = new QVBoxLayout(page_);
  if (info) {
    column->addWidget(Narrow(HeadingLabel(PathText(info->picture.path.filename()))));
    column->addWidget(Narrow(QuietLabel(DetailsText(info->picture))));
    if (const std::size_t chosen = workspace_.CountChosen(); chosen > 1) {
      column->addWidget(PlainLabel(tr("Changes apply to all %1.").arg(PicturesText(chosen))));
    }
    column->addLayout(NewStars(info->metadata.rating.value_or(0)));
    AddKeywords(*info, *column);
    column->addSpacing(8);
    column->addLayout(NewFacts(*info));
  } else {
    column->addWidget(QuietLabel(tr("Choose a picture to see its keywords and details.")));
  }
  column->addStretch();
  layout()->addWidget(page_);
}

QLayout* InfoPanel::NewStars(int rating) {
  auto* row = new QHBoxLayout;
  row->setSpacing(0);
  for (int stars = 1; stars <= 5; ++stars) {
    auto* button = new QToolButton;
    button->setAutoRaise(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setFont(ScaledFont(font(), 1.4));
    button->setText(stars <= rating ? QStringLiteral("★") : QStringLiteral("☆"));
    button->setToolTip(actions_.stars[stars]->toolTip());
    button->setAccessibleName(actions_.stars[stars]->iconText());
    connect(button, &QToolButton::clicked, actions_.stars[stars == rating ? 0 : stars],
            &QAction::trigger);
    row->addWidget(button);
  }
  if (rating < 0) row->addWidget(QuietLabel(tr("Rejected")));
  row->addStretch();
  return row;
}

void InfoPanel::AddKeywords(const Info& info, QBoxLayout& column) {
  const auto add_row = [&](const QString& text, const QList<QAction*>& buttons) {
    auto* row = new QHBoxLayout;
    row->setSpacing(0);
    row->addWidget(Narrow(PlainLabel(QString(text).replace('|', QStringLiteral(" › ")))), 1);
    for (QAction* action : buttons) row->addWidget(NewButton(action));
    column.addLayout(row);
  };
  for (const std::string& keyword : info.metadata.keywords) {
    const QString text = Text(keyword);
    add_row(text,
            {NewAction(page_, tr("Remove %1").arg(WithoutMnemonics(text)), {Glyph::kCross},
                       [this, text] { commands_.DecideOnChosen({text}, Decision::kRejected); })});
  }
  for (const std::string& keyword : info.suggested) {
    const auto answer = [&](const QString& name, Glyph glyph, Decision decision) {
      return NewAction(page_, name, {glyph},
                       [=, this] { commands_.AnswerSuggestion(keyword, decision); });
    };
    add_row(tr("Suggested: %1").arg(Text(keyword)),
            {answer(tr("Accept"), Glyph::kTick, Decision::kConfirmed),
             answer(tr("Reject"), Glyph::kCross, Decision::kRejected)});
  }
  column.addWidget(NewButton(actions_.add_keyword, Qt::ToolButtonTextBesideIcon));
}

QLayout* InfoPanel::NewFacts(const Info& info) {
  const Metadata& metadata = info.metadata;
  QStringList people;
  for (const Person& person : metadata.people) people << Text(person.name);
  const std::optional<GpsPosition>& at = metadata.position;
  auto* form = new QFormLayout;
  for (const auto& [name, text] :
       {std::pair(tr("Title"), Text(metadata.title)),
        {tr("Caption"), Text(metadata.caption).left(2000)},
        {tr("People"), people.join(", ")},
        {tr("Label"), Text(metadata.colour_label)},
        {tr("Camera"), Text(metadata.camera)},
        {tr("Lens"), Text(metadata.lens)},
        {tr("Exposure"), ExposureText(metadata)},
        {tr("Position"),
         at ? tr("%1, %2").arg(at->latitude, 0, 'f', 5).arg(at->longitude, 0, 'f', 5) : QString()},

        {tr("Folder"), PathText(info.picture.path.parent_path())}}) {
    if (!text.isEmpty()) form->addRow(QuietLabel(name), Narrow(PlainLabel(text)));
  }
  return form;
}

}  // namespace akin::ui
