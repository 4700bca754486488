#include "ui/bars/browse_bar.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QToolButton>

namespace akin::ui {

BrowseBar::BrowseBar(BrowseList& list, const Actions& actions) {
  auto* filter = new QLineEdit;
  filter->setAccessibleName(tr("Filter by name"));
  filter->setPlaceholderText(filter->accessibleName());
  filter->setClearButtonEnabled(true);
  filter->setMaximumWidth(260);
  connect(filter, &QLineEdit::textChanged, &list, &BrowseList::SetNameFilter);
  connect(filter, &QLineEdit::returnPressed, this, &BrowseBar::Done);
  OnEscape(filter, [this, filter] {
    filter->clear();
    Q_EMIT Done();
  });

  setFocusProxy(filter);

  auto* order = new QComboBox;
  order->setAccessibleName(tr("Order"));
  order->addItems({tr("By name"), tr("Newest first"), tr("Oldest first"), tr("Shuffled")});
  order->setCurrentIndex(static_cast<int>(list.CurrentOrder()));
  connect(order, &QComboBox::activated, &list,
          [&list](int chosen) { list.SetOrder(static_cast<BrowseList::Order>(chosen)); });

  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(NewButton(actions.find_similar, Qt::ToolButtonTextBesideIcon));
  row->addStretch();
  row->addWidget(filter, 1);
  row->addWidget(order);
}

}  // namespace akin::ui
