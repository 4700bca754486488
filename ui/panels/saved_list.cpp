#include "ui/panels/saved_list.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QPainter>

#include "ui/base/icons.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {

SavedList::SavedList(Session& session, SearchStore& searches)
    : session_(session), searches_(searches) {
  setAccessibleName(tr("Saved searches"));
  setFrameShape(NoFrame);
  setIconSize({16, 16});
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setViewportMargins(8, 0, 0, 0);
  viewport()->setBackgroundRole(QPalette::Window);
  connect(&searches, &SearchStore::NamedChanged, this, &SavedList::ShowSearches);
  connect(&session, &Session::Changed, this, &SavedList::SelectOpenSearch);
  connect(this, &QListWidget::clicked, this, &SavedList::Open);
  connect(this, &QListWidget::activated, this, &SavedList::Open);
}

void SavedList::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() > 0) return;
  QPainter painter(viewport());
  painter.setPen(palette().placeholderText().color());
  painter.drawText(viewport()->rect().adjusted(2, 2, -8, 0), Qt::TextWordWrap,
                   tr("A saved search also finds the pictures that you add later."));
}

void SavedList::contextMenuEvent(QContextMenuEvent* event) {
  const QModelIndex index =
      event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
  if (!index.isValid()) return;
  const SearchSummary search = searches_.Named()[index.row()];
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(tr("&Rename…"), this, [this, search] {
    AskForText(window(), tr("Rename Search"), tr("Name:"), Text(search.name),
               [this, search](const QString& name) {
                 searches_.Rename(search, name.trimmed().toStdString());
               });
  });
  menu->addAction(tr("&Delete…"), this, [this, search] {
    Confirm(window(), tr("Delete the search “%1”?").arg(Text(search.name)),
            tr("Its marks go with it. No picture is deleted."), tr("Delete"),
            [this, search] { searches_.Delete(search); });
  });
  menu->popup(event->globalPos());
}

void SavedList::ShowSearches() {
  const std::vector<SearchSummary>& named = searches_.Named();
  while (count() > std::ssize(named)) delete item(count() - 1);
  for (int row = 0; const SearchSummary& search : named) {
    if (row == count()) addItem(new QListWidgetItem(Icon(Glyph::kSaved), {}));
    QListWidgetItem* line = item(row++);
    line->setText(Text(search.name));
    line->setSizeHint({0, fontMetrics().height() + 9});
    line->setToolTip(PlainTooltip(
        tr("%1\n%2 relevant, %3 not relevant")
            .arg(Text(search.name), CountText(search.relevant), CountText(search.irrelevant))));
  }
  SelectOpenSearch();
}

void SavedList::SelectOpenSearch() {
  for (int row = 0; const SearchSummary& search : searches_.Named()) {
    item(row++)->setSelected(search.name == session_.Current().search.name);
  }
}

void SavedList::Open(const QModelIndex& index) {
  searches_.Open(searches_.Named()[index.row()].id);
}

}  // namespace akin::ui
