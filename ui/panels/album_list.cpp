#include "ui/panels/album_list.h"

#include <QContextMenuEvent>
#include <QMenu>

#include "ui/base/icons.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {

AlbumList::AlbumList(Session& session, SearchStore& searches)
    : session_(session), searches_(searches) {
  setAccessibleName(tr("Albums"));
  setIconSize({16, 16});
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setViewportMargins(8, 0, 0, 0);
  setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
  connect(&searches, &SearchStore::NamedChanged, this, &AlbumList::ShowSearches);
  connect(&session, &Session::Changed, this, &AlbumList::SelectOpenSearch);
  connect(this, &QListWidget::clicked, this, &AlbumList::Open);
  connect(this, &QListWidget::activated, this, &AlbumList::Open);
}

QSize AlbumList::sizeHint() const {
  constexpr int kMostShown = 7;
  const int line = fontMetrics().height();
  return {0, count() == 0 ? 2 * line + 4 : std::min(count(), kMostShown) * (line + 9) + 2};
}

void AlbumList::paintEvent(QPaintEvent* event) {
  QListWidget::paintEvent(event);
  if (count() == 0) PaintListHint(*viewport(), 6, tr("Save a search to keep it here."));
}

void AlbumList::contextMenuEvent(QContextMenuEvent* event) {
  const QModelIndex index =
      event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
  if (!index.isValid()) return;
  const SearchSummary search = searches_.Named()[index.row()];
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction(tr("&Rename…"), this, [this, search] {
    AskForText(window(), tr("Rename Album"), tr("Name:"), Text(search.name),
               [this, search](const QString& name) {
                 searches_.Rename(search, name.trimmed().toStdString());
               });
  });
  menu->addAction(tr("&Delete…"), this, [this, search] {
    Confirm(window(), tr("Delete the album “%1”?").arg(Text(search.name)),
            tr("Its marks go with it. No picture is deleted."), tr("Delete"),
            [this, search] { searches_.Delete(search); });
  });
  menu->popup(event->globalPos());
}

void AlbumList::ShowSearches() {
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
  updateGeometry();
  SelectOpenSearch();
}

void AlbumList::SelectOpenSearch() {
  for (int row = 0; const SearchSummary& search : searches_.Named()) {
    item(row++)->setSelected(search.name == session_.Current().search.name);
  }
}

void AlbumList::Open(const QModelIndex& index) {
  searches_.Open(searches_.Named()[index.row()].id);
}

}  // namespace akin::ui
