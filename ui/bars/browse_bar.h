#pragma once

#include <QWidget>

#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"

namespace akin::ui {

// The name filter and the order, above the browsing grid.
class BrowseBar : public QWidget {
  Q_OBJECT

 public:
  BrowseBar(BrowseList& list, const Actions& actions);

 Q_SIGNALS:
  void Done();  // The user wants to go on in the grid.
};

}  // namespace akin::ui
