#pragma once

#include <QLineEdit>

#include "ui/state/session.h"

namespace akin::ui {

// The one box for text. Typing narrows Browse by file name, and Enter searches by meaning.
class SearchBox : public QLineEdit {
  Q_OBJECT

 public:
  // `can_use_words` is visible where this computer can run a model for words.
  SearchBox(Session& session, const QAction& can_use_words);

  // Beside a search it shows that search's words, and elsewhere the filter.
  void SetInSearch(bool in_search);

 Q_SIGNALS:
  void FilterChanged(const QString& text);
  void Left();  // The user wants to go on in the view.

 private:
  void Submit();
  void SetFilter(const QString& filter);
  void ShowText();

  Session& session_;
  const QAction& can_use_words_;
  bool in_search_ = false;
  QString filter_;
  QString shown_;
};

}  // namespace akin::ui
