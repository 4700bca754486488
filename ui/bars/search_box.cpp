#include "ui/bars/search_box.h"

#include <QGuiApplication>

#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {

SearchBox::SearchBox(Session& session, const QAction& can_use_words)
    : session_(session), can_use_words_(can_use_words) {
  setAccessibleName(tr("Search"));
  setToolTip(
      tr("Type part of a file name, or say what the pictures show and press Enter, such as “a red "
         "boat at sunset”"));
  setMaxLength(300);
  setClearButtonEnabled(true);
  addAction(Icon(Glyph::kSearch), LeadingPosition);
  connect(this, &QLineEdit::returnPressed, this, &SearchBox::Submit);
  connect(this, &QLineEdit::textEdited, this, [this](const QString& text) {
    if (!in_search_) SetFilter(text);
  });
  connect(&session, &Session::Changed, this, &SearchBox::ShowText);
  OnEscape(this, [this] {
    if (!in_search_) SetFilter({});
    setText(shown_);
    Q_EMIT Left();
  });
  SetInSearch(false);
}

void SearchBox::SetInSearch(bool in_search) {
  in_search_ = in_search;
  setPlaceholderText(in_search ? tr("Search by words (Shift+Enter adds them)")
                               : tr("Search by words or file name"));
  ShowText();
}

void SearchBox::Submit() {
  const std::string words = text().simplified().toStdString();
  if (words.empty() || !can_use_words_.isVisible()) {
    Q_EMIT Left();
    return;
  }
  if (!in_search_) SetFilter({});
  session_.AskWithWords(words, QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier));
}

void SearchBox::SetFilter(const QString& filter) {
  shown_ = filter_ = filter;
  Q_EMIT FilterChanged(filter);
}

// What the user is typing stays, unless there is something else to show.
void SearchBox::ShowText() {
  const QString text = in_search_ ? Text(WordsOf(session_.Request())) : filter_;
  if (std::exchange(shown_, text) != text || !hasFocus()) setText(text);
}

}  // namespace akin::ui
