#include "ui/duplicates/group_view.h"

#include <QCheckBox>
#include <QToolButton>

#include "ui/base/elided_label.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"
#include "ui/grid/copy_text.h"

namespace akin::ui {

GroupView::GroupView(const std::filesystem::path& collection_file, DuplicateReview& review)
    : review_(review),
      explanation_(PlainLabel()),
      more_(NewAction(
          this, tr("More of this group"), {Glyph::kNext},
          [this] {
            ShowPage((page_ + 1) * kExtrasAPage + 1 < std::ssize(group_.pictures) ? page_ + 1 : 0);
          })),
      pictures_(new SideBySide(collection_file)) {
  QToolButton* more = NewButton(more_, Qt::ToolButtonTextBesideIcon);
  connect(more_, &QAction::visibleChanged, more,
          [this, more] { more->setVisible(more_->isVisible()); });
  explanation_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* top = new QHBoxLayout;
  top->setContentsMargins(8, 6, 6, 0);
  top->addWidget(explanation_, 1);
  top->addWidget(more);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addLayout(top);
  column->addWidget(pictures_, 1);
  connect(&review, &DuplicateReview::TicksChanged, this, &GroupView::ShowTicks);
}

void GroupView::Show(const DuplicateGroup& group, const QString& explanation) {
  const auto file_of = [](const Duplicate& duplicate) {
    return std::tie(duplicate.picture.path, duplicate.picture.fingerprint,
                    duplicate.picture.offline);
  };
  const bool same = std::ranges::equal(group.pictures, group_.pictures, {}, file_of, file_of);
  explanation_->setText(explanation);
  group_ = group;
  if (!same) ShowPage(0);
}

void GroupView::Step(int by) {
  const int next = pictures_->Active() + by;
  const bool later =
      next == pictures_->Count() && page_ * kExtrasAPage + next < std::ssize(group_.pictures);
  if (later) {
    ShowPage(page_ + 1);
    pictures_->Activate(1);
  } else if (next == 0 && page_ > 0) {
    ShowPage(page_ - 1);
    pictures_->Activate(kExtrasAPage);
  } else {
    pictures_->Activate(next);
  }
}

void GroupView::ToggleActive() {
  if (!boxes_.empty()) boxes_[pictures_->Active()]->click();
}

void GroupView::ShowPage(int page) {
  page_ = page;
  const int count = static_cast<int>(group_.pictures.size());
  const int first = 1 + page * kExtrasAPage;
  const int end = std::min(first + kExtrasAPage, count);
  std::vector<PictureId> ids;
  std::vector<QWidget*> captions;
  boxes_.clear();
  for (int i = 0; i < end; i = std::max(i + 1, first)) {
    ids.push_back(group_.pictures[i].picture.id);
    captions.push_back(NewCaption(group_.pictures[i]));
  }
  pictures_->Show(ids, captions, static_cast<int>(ids.size()));
  more_->setVisible(count > kExtrasAPage + 1);
  more_->setIconText(tr("Extras %1–%2 of %3").arg(first).arg(end - 1).arg(count - 1));
  ShowTicks();
}

QWidget* GroupView::NewCaption(const Duplicate& duplicate) {
  const Picture& picture = duplicate.picture;
  auto* caption = new QWidget;
  auto* column = new QVBoxLayout(caption);
  column->setContentsMargins(3, 2, 3, 4);
  column->setSpacing(2);
  auto* box = boxes_.emplace_back(new QCheckBox(tr("Move to Trash")));
  box->setAccessibleName(tr("Move %1 to Trash").arg(PathText(picture.path.filename())));
  box->setToolTip(tr("Nothing moves until you confirm the list (X)"));
  box->setFocusPolicy(Qt::TabFocus);
  connect(box, &QCheckBox::clicked, this, [this, id = picture.id](bool ticked) {
    ticked ? review_.SetTicked({&id, 1}, {}) : review_.SetTicked({}, {&id, 1});
  });
  column->addWidget(box);

  const float sharpest = std::ranges::max(group_.pictures, {}, &Duplicate::sharpness).sharpness;
  QString relation =
      duplicate.differences != 0 ? DifferencesText(duplicate.differences) : QString();
  if (&duplicate == group_.pictures.data()) relation = tr("Suggested to keep");
  if (duplicate.is_keepers_file) relation = tr("A link, which takes no space");
  const QStringList lines = {
      PathText(picture.path.filename()),
      PathText(picture.path.parent_path()),
      QStringLiteral("%1 × %2").arg(picture.width).arg(picture.height) + kDot +
          BytesText(picture.file_size),
      DayText(picture) + (picture.offline ? kDot + tr("offline") : QString()),
      tr("Sharpness %1").arg(PercentText(sharpest > 0 ? duplicate.sharpness / sharpest : 1)),
      relation};
  for (int i = 0; i < lines.size(); ++i) {
    auto* label = new ElidedLabel(i == 1 ? Qt::ElideLeft : Qt::ElideRight);
    label->setText(lines[i]);
    label->setFont(ScaledFont(font(), 1, i == 0));
    if (i > 0)
      label->setForegroundRole(i + 1 == lines.size() ? QPalette::Link : QPalette::PlaceholderText);
    column->addWidget(label);
  }
  return caption;
}

void GroupView::ShowTicks() {
  for (int i = 0; i < std::ssize(boxes_); ++i) {
    const bool ticked = review_.Plan().IsTicked(pictures_->PictureAt(i));
    boxes_[i]->setChecked(ticked);
    pictures_->Pane(i).SetRole(ticked ? Role::kIrrelevant : Role::kNone);
  }
}

}  // namespace akin::ui
