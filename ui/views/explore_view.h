#pragma once

#include <QStringListModel>

#include "core/search/recurring_things.h"
#include "ui/state/ranker.h"
#include "ui/state/thumbnails.h"
#include "ui/views/view.h"

class QListView;

namespace akin::ui {

// The things that recur in the collection, each shown by four typical regions. A click searches for
// one.
class ExploreView : public View {
  Q_OBJECT

 public:
  ExploreView(const std::filesystem::path& collection_file, Session& session, Ranker& ranker);

  QString Title() const override { return tr("Explore"); }
  QString Subtitle() const override;
  bool Loading() const { return worker_.Busy(); }

 protected:
  void showEvent(QShowEvent*) override { Load(); }
  void resizeEvent(QResizeEvent*) override;
  void paintEvent(QPaintEvent*) override;

 private:
  class Delegate;

  void Load();

  Ranker& ranker_;
  std::vector<RecurringThing> things_;
  QStringListModel names_;
  QListView* list_;
  bool outdated_ = true;
  Thumbnails thumbnails_;
  Worker worker_;
};

}  // namespace akin::ui
