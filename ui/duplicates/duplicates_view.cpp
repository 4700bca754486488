#include "ui/duplicates/duplicates_view.h"

#include <QListView>
#include <QPainter>
#include <QPushButton>
#include <QTabBar>
#include <QToolButton>
#include <array>

#include "ui/base/text.h"
#include "ui/duplicates/trash_dialog.h"

namespace akin::ui {
namespace {

constexpr int kFoldersTab = 4;  // After one for each DuplicateKind.

}  // namespace

DuplicatesView::DuplicatesView(const Library& library, DuplicateReview& review,
                               Thumbnails& thumbnails)
    : review_(review),
      tabs_(new QTabBar),
      list_(new QListView),
      groups_(new GroupList(review, thumbnails, list_)),
      group_(new GroupView(library.File(), review)) {
  tabs_->setAccessibleName(tr("Kinds of duplicate"));
  tabs_->setExpanding(false);
  tabs_->setDrawBase(false);
  tabs_->setFocusPolicy(Qt::TabFocus);
  for (const QString& tip : {tr("Every byte is the same"), tr("The same picture, saved again"),
                             tr("Cropped, turned, graded or framed"), tr("Shots of one moment"),
                             tr("Folders whose pictures are all in another")}) {
    tabs_->setTabToolTip(tabs_->addTab({}), tip);
  }
  list_->setAccessibleName(tr("Groups"));
  list_->setModel(groups_);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setUniformItemSizes(true);
  list_->setIconSize(GroupList::kThumbnailBox);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->setFixedWidth(250);
  setFocusProxy(list_);
  group_->setContextMenuPolicy(Qt::CustomContextMenu);
  connect(group_, &QWidget::customContextMenuRequested, this,
          [this](QPoint point) { Q_EMIT customContextMenuRequested(group_->mapTo(this, point)); });

  auto* row = new QHBoxLayout(content_);
  row->setContentsMargins({});
  row->setSpacing(0);
  row->addWidget(list_);
  row->addWidget(NewRule(Qt::Vertical));
  row->addWidget(group_, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(tabs_);
  column->addWidget(NewRule(Qt::Horizontal));
  column->addWidget(content_, 1);
  column->addStretch();
  AddKeysAndTools();

  connect(tabs_, &QTabBar::currentChanged, this, [this](int tab) {
    row_ = 0;
    groups_->SetKind(tab == kFoldersTab ? std::nullopt
                                        : std::optional(static_cast<DuplicateKind>(tab)));
  });
  connect(groups_, &GroupList::modelReset, this, &DuplicatesView::RestoreRow);
  connect(list_->selectionModel(), &QItemSelectionModel::currentChanged, this,
          &DuplicatesView::ShowGroup);
  connect(&group_->Pictures(), &SideBySide::ActiveChanged, this, &View::SelectionChanged);
  connect(&review, &DuplicateReview::Listed, this, &DuplicatesView::ShowTabs);
  connect(&review, &DuplicateReview::TicksChanged, this, &DuplicatesView::ShowTicks);
  connect(&thumbnails, &Thumbnails::Loaded, list_->viewport(), qOverload<>(&QWidget::update));
  ShowTabs();
  RestoreRow();
}

QString DuplicatesView::Subtitle() const {
  const Duplicates& listed = review_.Plan().Listed();
  std::int64_t bytes = 0;
  for (const DuplicateGroup& group : listed.groups) bytes += group.bytes_to_gain;
  QStringList parts;
  if (!listed.groups.empty()) parts << tr("%1 to be gained").arg(BytesText(bytes));
  if (listed.unchecked > 0) parts << tr("%1 not checked yet").arg(PicturesText(listed.unchecked));
  return parts.join(kDot);
}

std::optional<PictureId> DuplicatesView::Current() const {
  const SideBySide& pictures = group_->Pictures();
  if (groups_->rowCount() == 0 || pictures.Count() == 0) return std::nullopt;
  return pictures.PictureAt(pictures.Active());
}

bool DuplicatesView::ZoomBy(int steps) {
  if (Current()) group_->Pictures().Pane(group_->Pictures().Active()).ZoomBy(steps);
  return true;
}

void DuplicatesView::paintEvent(QPaintEvent*) {
  if (groups_->rowCount() > 0) return;
  QPainter painter(this);
  const bool complete = review_.Plan().Listed().unchecked == 0;
  PaintEmptyText(painter, *this,
                 review_.Loading() ? QString()
                 : complete ? tr("No duplicates\nNew pictures are checked as they arrive.")
                            : tr("No duplicates so far\nSome pictures are still to be checked."));
}

void DuplicatesView::AddKeysAndTools() {
  const auto step_group = [this](int by) {
    if (const QModelIndex next = groups_->index(row_ + by); next.isValid())
      list_->setCurrentIndex(next);
  };
  const auto step_tab = [this](int by) {
    for (int tab = tabs_->currentIndex() + by; tab >= 0 && tab <= kFoldersTab; tab += by) {
      if (tabs_->isTabEnabled(tab)) return tabs_->setCurrentIndex(tab);
    }
  };
  AddKey(tr("Previous group"), {{}, {tr("Up")}}, [step_group] { step_group(-1); });
  AddKey(tr("Next group"), {{}, {tr("Down")}}, [step_group] { step_group(1); });
  AddKey(tr("Previous kind"), {{}, {tr("Ctrl+PgUp"), tr("Ctrl+Shift+Tab")}},
         [step_tab] { step_tab(-1); });
  AddKey(tr("Next kind"), {{}, {tr("Ctrl+PgDown"), tr("Ctrl+Tab")}}, [step_tab] { step_tab(1); });
  AddKey(tr("Previous picture"), {{}, {tr("Left")}}, [this] { group_->Step(-1); });
  AddKey(tr("Next picture"), {{}, {tr("Right")}}, [this] { group_->Step(1); });
  AddKey(tr("Tick for the Trash"), {{}, {tr("X")}}, [this] {
    if (Current()) group_->ToggleActive();
  });
  AddKey(tr("Fit, or actual size"), {{}, {tr("Z")}}, [this] {
    if (Current()) group_->Pictures().Pane(group_->Pictures().Active()).ToggleActualSize();
  });
  undo_ =
      AddKey(tr("Undo the last change to duplicates"), {Glyph::kUndo}, [this] { review_.Undo(); });
  tick_all_ = AddKey(tr("Tick all extras of this kind"), {{}, {tr("Shift+X")}},
                     [this] { groups_->SetAllTicked(!groups_->AllTicked()); });
  not_duplicates_ = AddKey(tr("Not Duplicates"), {{}, {tr("D")}}, [this] {
    std::vector<PictureId> pictures;
    for (const Duplicate& duplicate : groups_->GroupAt(row_).pictures)
      pictures.push_back(duplicate.picture.id);
    review_.MarkNotDuplicates(pictures);
  });
  trash_ = AddKey(tr("Move to Trash…"), {Glyph::kTrash, {tr("Del")}},
                  [this] { AskToTrash(window(), review_); });
  AddTool(NewButton(undo_));
  AddTool(NewButton(tick_all_, Qt::ToolButtonTextOnly));
  AddTool(NewButton(not_duplicates_, Qt::ToolButtonTextOnly));
  QToolButton* trash = NewButton(trash_, Qt::ToolButtonTextBesideIcon);
  trash->setAutoRaise(false);
  AddTool(trash);
}

void DuplicatesView::ShowTabs() {
  const Duplicates& listed = review_.Plan().Listed();
  std::array<std::size_t, kFoldersTab + 1> counts{};
  for (const DuplicateGroup& group : listed.groups) ++counts[static_cast<int>(group.kind)];
  counts[kFoldersTab] = listed.folders.size();
  const std::array names = {tr("Identical"), tr("Copies"), tr("Edits"), tr("Bursts"),
                            tr("Folders")};
  const int first =
      static_cast<int>(std::ranges::find_if(counts, std::identity()) - counts.begin()) %
      (kFoldersTab + 1);
  const int shown = counts[tabs_->currentIndex()] > 0 ? tabs_->currentIndex() : first;
  for (int tab = 0; tab <= kFoldersTab; ++tab) {
    tabs_->setTabText(
        tab, counts[tab] > 0 ? tr("%1  %2").arg(names[tab], CountText(counts[tab])) : names[tab]);
    tabs_->setTabEnabled(tab, counts[tab] > 0 || tab == shown);
  }
  tabs_->setCurrentIndex(shown);
  Q_EMIT TitleChanged();
}

// The same group if it is still there, and otherwise the one that has taken its place.
void DuplicatesView::RestoreRow() {
  const int count = groups_->rowCount();
  int row = std::min(row_, count - 1);
  for (int other = 0; other < count; ++other) {
    if (groups_->GroupAt(other).pictures.front().picture.id == keeper_) row = other;
  }
  const bool had_keyboard = isAncestorOf(window()->focusWidget()) || hasFocus();
  content_->setVisible(count > 0);
  setFocusProxy(count > 0 ? list_ : nullptr);
  if (had_keyboard && (count == 0 || window()->focusWidget() == this)) setFocus();
  list_->setCurrentIndex(groups_->index(row));
  ShowTicks();
  update();
  Q_EMIT SelectionChanged();
}

void DuplicatesView::ShowGroup() {
  if (!list_->currentIndex().isValid()) return;
  row_ = list_->currentIndex().row();
  keeper_ = groups_->GroupAt(row_).pictures.front().picture.id;
  group_->Show(groups_->GroupAt(row_), groups_->Explanation(row_));
  Q_EMIT SelectionChanged();
}

void DuplicatesView::ShowTicks() {
  const std::size_t ticked = review_.Plan().Entries().size();
  const bool listed = groups_->rowCount() > 0;
  trash_->setEnabled(ticked > 0);
  trash_->setIconText(ticked > 0 ? tr("Move %1 to Trash…").arg(CountText(ticked)) : trash_->text());
  tick_all_->setEnabled(listed);
  tick_all_->setIconText(listed && groups_->AllTicked() ? tr("Untick All") : tr("Tick All"));
  not_duplicates_->setEnabled(listed && tabs_->currentIndex() != kFoldersTab);
  undo_->setEnabled(review_.CanUndo());
}

}  // namespace akin::ui
