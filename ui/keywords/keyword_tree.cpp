#include "ui/keywords/keyword_tree.h"

#include <QHeaderView>
#include <QMenu>
#include <QScrollBar>

#include "core/store/filter/terms.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/keywords/taught_keywords.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

constexpr int kFilterRole = Qt::UserRole;
constexpr int kKeywordRole = Qt::UserRole + 1;

QTreeWidgetItem* AddKeywordRow(QTreeWidgetItem* parent, const QString& text, std::size_t count,
                               std::string_view field, const std::string& keyword) {
  auto* item = new QTreeWidgetItem(parent, {text, CountText(count)});
  item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
  item->setSizeHint(0, {0, item->treeWidget()->fontMetrics().height() + 9});
  item->setToolTip(0, PlainTooltip(Text(keyword)));
  item->setData(0, kFilterRole, Text(TermText(field, keyword)));
  item->setData(0, kKeywordRole, Text(keyword));
  return item;
}

}  // namespace

KeywordTree::KeywordTree(Tags& tags, Teaching& teaching) : tags_(tags), teaching_(teaching) {
  setAccessibleName(tr("Keywords"));
  setColumnCount(2);
  setHeaderHidden(true);
  setUniformRowHeights(true);
  setIndentation(12);

  setSelectionMode(NoSelection);  // The chips say what is chosen.
  setContextMenuPolicy(Qt::CustomContextMenu);
  header()->setStretchLastSection(false);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  header()->setSectionResizeMode(1, QHeaderView::Fixed);  // Fitting it would measure every row.
  for (const auto chosen : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
    connect(this, chosen, this, [this](const QTreeWidgetItem* item) {
      Q_EMIT FilterWanted(item->data(0, kFilterRole).toString());
    });
  }
  connect(this, &QWidget::customContextMenuRequested, this, &KeywordTree::ShowMenu);
  connect(&tags, &Tags::Changed, this, &KeywordTree::Fill);
}

void KeywordTree::paintEvent(QPaintEvent* event) {
  QTreeWidget::paintEvent(event);
  if (shown_.empty()) PaintListHint(*viewport(), 10, tr("Select pictures and press K to add one."));
}

void KeywordTree::Fill() {
  // Without keywords, the room is for the folders.
  setMaximumHeight(tags_.Current().keywords.empty() ? 2 * fontMetrics().height() + 8
                                                    : QWIDGETSIZE_MAX);
  if (tags_.Current().keywords == shown_) return;
  shown_ = tags_.Current().keywords;
  QHash<QString, bool> was_open;
  for (QTreeWidgetItemIterator old(this, QTreeWidgetItemIterator::HasChildren); *old; ++old) {
    was_open[(*old)->data(0, kKeywordRole).toString()] = (*old)->isExpanded();
  }
  const int scrolled = verticalScrollBar()->value();
  clear();

  std::multimap<std::string, std::string> in_order;  // A parent comes before its children.
  for (const auto& [keyword, count] : shown_) in_order.emplace(FoldForSearch(keyword), keyword);
  std::map<std::string, QTreeWidgetItem*> items = {{"", invisibleRootItem()}};
  std::size_t most = 0;
  for (const auto& [folded, keyword] : in_order) {
    const KeywordCount& count = shown_.at(keyword);
    most = std::max({most, count.pictures, count.suggested});
    const std::size_t bar = keyword.rfind(kKeywordSeparator);
    QTreeWidgetItem* parent = items.at(keyword.substr(0, bar == keyword.npos ? 0 : bar));
    QTreeWidgetItem* item = items[keyword] =
        AddKeywordRow(parent, Text(LastLevel(keyword)), count.pictures, "keyword", keyword);
    if (count.suggested > 0) {
      QFont italic = font();
      italic.setItalic(true);
      AddKeywordRow(item, tr("Suggested"), count.suggested, "suggested", keyword)
          ->setFont(0, italic);
    }
    if (was_open.value(Text(keyword), count.suggested > 0)) item->setExpanded(true);
  }
  setColumnWidth(1, fontMetrics().horizontalAdvance(CountText(most)) + 10);
  doItemsLayout();
  verticalScrollBar()->setValue(scrolled);
}

void KeywordTree::ShowMenu(QPoint point) {
  const QTreeWidgetItem* item = itemAt(point);
  if (item == nullptr) return;
  const std::string keyword = item->data(0, kKeywordRole).toString().toStdString();
  const KeywordCount count = shown_[keyword];
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(count.taught ? tr("Go On &Teaching") : tr("&Teach It, to Find More"), this,
                  [this, keyword] { teaching_.Start(keyword, {}); });
  const auto accept_all = [keyword](Collection& store) {
    return Decide(store, PicturesPassing(store, {.where = TermText("suggested", keyword)}), keyword,
                  Decision::kConfirmed);
  };
  menu->addAction(tr("&Accept All Suggestions"), this,
                  [this, accept_all] { tags_.Change(accept_all, tr("Accepted for %1.")); })
      ->setEnabled(count.suggested > 0);
  const auto forget = [keyword](Collection& store) { ForgetTeaching(store, keyword); };
  menu->addAction(tr("&Stop Suggesting"), this, [this, forget] { tags_.ChangeWithoutUndo(forget); })
      ->setEnabled(count.taught);
  menu->popup(viewport()->mapToGlobal(point));
}

}  // namespace akin::ui
