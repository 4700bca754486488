#pragma once

#include <QLineEdit>

#include "ui/base/actions.h"
#include "ui/state/session.h"

namespace akin::ui {

// Starts a search by words, and shows those of the open search.
class WordsBox : public QLineEdit {
  Q_OBJECT

 public:
  WordsBox(Session& session, const Actions& actions);

 Q_SIGNALS:
  void Left();

 private:
  std::string shown_;
};

}  // namespace akin::ui
