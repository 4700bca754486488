#pragma once

#include <QListView>
#include <QStringListModel>
#include <map>

#include "ui/state/library.h"
#include "ui/state/ranker.h"
#include "ui/state/thumbnails.h"

namespace akin::ui {

// The axes that boosting selected in this round, with their weights, their terms and, for a
// codeword, the regions that are most typical of it.
class AxisList : public QListView {
  Q_OBJECT

 public:
  AxisList(const Library& library, Ranker& ranker, Thumbnails& thumbnails);

  // Empty until they have been loaded, which the first call starts.
  const std::vector<Example>& ExampleRegions(int codeword);

 private:
  class Delegate;

  void ShowAxes();

  Ranker& ranker_;
  Thumbnails& thumbnails_;
  std::vector<SelectedAxis> axes_;  // One that was selected repeatedly stands once.
  QStringListModel lines_;          // For each axis, a title and its terms on two lines.
  std::map<int, std::vector<Example>> examples_;
  Worker worker_;
};

}  // namespace akin::ui
