#pragma once

#include <QLineEdit>

#include "ui/keywords/filter_chips.h"
#include "ui/keywords/filter_completer.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"

namespace akin::ui {

// The one box for text. Typing narrows Browse, and Enter submits the words. A filter such as
// rating:5 leaves the box once it is whole, and becomes a chip.
class SearchBox : public QLineEdit {
  Q_OBJECT

 public:
  SearchBox(Session& session, Notices& notices, const std::filesystem::path& collection_file);

  // Beside a search it shows that search's words and filter, and elsewhere those of Browse.
  void SetInSearch(bool in_search);
  void SetBrowseFilter(const QString& chips, const QString& text = {});

  // Searches by meaning, within the filter on show. See Session::AskWithWords.
  void Ask(const QString& words, bool join);

  FilterChips* Chips() const { return chips_; }  // Whoever shows them owns them.

 Q_SIGNALS:
  void FilterChanged(const QString& filter);  // That of Browse.
  void Left();                                // The user wants to go on in the view.
  void Submitted(const QString& words, const QString& filter, bool join);

 protected:
  void keyPressEvent(QKeyEvent* event) override;

 private:
  void Edited(const QString& text);
  void Submit();
  bool TakeFilters();
  QString CurrentChips() const;
  void SetChips(const QString& filter);
  void SetTyped(const QString& text);
  void ShowText();

  Session& session_;
  Notices& notices_;

  FilterChips* chips_ = new FilterChips;
  FilterCompleter* completer_;
  bool in_search_ = false;
  QString browse_chips_;
  QString browse_text_;
  QString shown_;
};

}  // namespace akin::ui
