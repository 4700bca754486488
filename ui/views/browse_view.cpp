#include "ui/views/browse_view.h"

#include <QMenu>
#include <QToolButton>

#include "ui/base/text.h"

namespace akin::ui {

BrowseView::BrowseView(const GridProviders& providers, BrowseList& list, const Actions& actions)
    : list_(list), grid_(new PictureGrid(providers, list)) {
  SetGrid(grid_, tr("Pictures"));
  QToolButton* order = NewMenuButton(tr("Order"), Glyph::kSort);
  AddChoices(*order->menu(),
             {tr("&Newest First"), tr("&Oldest First"), tr("By N&ame"), tr("&Shuffled")},
             static_cast<int>(list.CurrentOrder()),
             [&list](int chosen) { list.SetOrder(static_cast<BrowseList::Order>(chosen)); });
  order->menu()->addSeparator();
  QAction* fold = order->menu()->addAction(actions.fold->text(), &list, &BrowseList::SetFolding);
  fold->setCheckable(true);
  fold->setChecked(list.Folding());
  AddTool(NewButton(actions.find_similar, Qt::ToolButtonTextBesideIcon));
  AddTool(NewButton(actions.compare));
  AddTool(NewButton(actions.add_keyword));
  AddTool(NewButton(actions.export_pictures));
  AddTool(order);
}

QString BrowseView::Title() const {
  if (!list_.SuggestedKeyword().empty()) return tr("Suggested, not yet accepted");
  return list_.Folder() ? PathText(list_.Folder()->filename()) : tr("All pictures");
}

QString BrowseView::Subtitle() const {
  return list_.rowCount() > 0 ? PicturesText(list_.rowCount()) : QString();
}

}  // namespace akin::ui
