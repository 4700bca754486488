#pragma once

#include <QTimer>

#include "ui/bars/search_box.h"
#include "ui/base/actions.h"
#include "ui/grid/browse_list.h"
#include "ui/state/picture_files.h"
#include "ui/state/ranker.h"

namespace akin::ui {

// What Enter does with the words in the search box. With a model it searches by meaning, and offers
// the pictures that have the words in their keywords, captions or names. Without one it shows
// those.
class WordsCommands : public QObject {
  Q_OBJECT

 public:
  WordsCommands(SearchBox& box, Notices& notices, const Session& session, Ranker& ranker,
                PictureFiles& files, BrowseList& browse, const Actions& actions);

 private:
  void Typed();
  void Anticipate();
  void Submit(const QString& words, const QString& filter, bool join);
  void OfferNamed(const QString& words, const QString& filter, std::size_t count);
  void BrowseNamed(const QString& words, const QString& filter);

  SearchBox& box_;
  Notices& notices_;
  Ranker& ranker_;
  PictureFiles& files_;
  BrowseList& browse_;
  const Actions& actions_;
  QTimer pause_;              // In the typing.
  bool typed_since_ = false;  // The last Anticipate.
  int submissions_ = 0;
};

}  // namespace akin::ui
