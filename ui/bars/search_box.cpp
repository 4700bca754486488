#include "ui/bars/search_box.h"

#include <QAbstractItemView>
#include <QGuiApplication>
#include <QKeyEvent>

#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

const QString kFilterTopic = QStringLiteral("filter");

// Empty if it is understood.
QString ProblemWith(const FilterTerm& term) {
  try {
    CheckFilter(term.text);
    return {};
  } catch (const Error& error) {
    return Text(error.what());
  }
}

}  // namespace

SearchBox::SearchBox(Session& session, Notices& notices,
                     const std::filesystem::path& collection_file)
    : session_(session),
      notices_(notices),

      completer_(new FilterCompleter(this, collection_file)) {
  setAccessibleName(tr("Search"));
  setToolTip(
      tr("Type part of a keyword, caption or name, or a filter such as rating:>=4 or date:2019.\n"
         "Or say what the pictures show and press Enter, such as “a red boat at sunset”.\n"
         "Shift+Enter adds the words to the open search."));
  setMaxLength(1200);
  setClearButtonEnabled(true);
  QAction* lens = addAction(Icon(Glyph::kSearch), LeadingPosition);
  lens->setText(tr("Search for the words"));
  OnTrigger(lens, this, [this] { Submit(); });
  connect(this, &QLineEdit::returnPressed, this, &SearchBox::Submit);
  connect(this, &QLineEdit::textEdited, this, &SearchBox::Edited);
  connect(chips_, &FilterChips::Edited, this, &SearchBox::SetChips);
  connect(&session, &Session::Changed, this, &SearchBox::ShowText);
  OnEscape(this, [this] {
    completer_->Close();
    Q_EMIT notices_.Withdrawn(kFilterTopic);
    if (!in_search_) SetTyped({});
    setText(shown_);
    Q_EMIT Left();
  });
  SetInSearch(false);
}

void SearchBox::SetInSearch(bool in_search) {
  in_search_ = in_search;
  setPlaceholderText(in_search ? tr("Words, or -words to avoid")
                               : tr("Search by words, keyword or name"));
  ShowText();
}

void SearchBox::SetBrowseFilter(const QString& chips, const QString& text) {
  browse_chips_ = chips;
  SetTyped(text);
  if (!in_search_) setText(text);
  ShowText();
}

void SearchBox::Ask(const QString& words, bool join) {
  const std::string filter = CurrentChips().toStdString();
  if (!in_search_) SetTyped({});
  session_.AskWithWords(words.toStdString(), join);
  if (filter.empty()) return;
  session_.Adjust([&](SearchRequest& request) {
    request.filter.where = JoinFilters(request.filter.where, filter);
  });
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Down || completer_->popup()->isVisible())
    return QLineEdit::keyPressEvent(event);
  completer_->Close();
  Q_EMIT Left();
}

void SearchBox::Edited(const QString& text) {
  Q_EMIT notices_.Withdrawn(kFilterTopic);
  const std::vector<FilterTerm> terms = SplitFilter(text.toStdString());
  if (text.endsWith(' ') && !terms.empty() && !terms.back().quote_is_open) TakeFilters();
  if (!in_search_) SetTyped(this->text());
}

// Returns false, and says why, if one of them is not understood. That one stays in the box.
bool SearchBox::TakeFilters() {
  QStringList filters;
  QString rest;
  QString problem;
  for (const FilterTerm& term : SplitFilter(text().toStdString())) {
    // "Note: red" and "12:30" are words.
    const bool is_filter = !term.field.empty() && (!term.value.empty() || IsField(term.field));
    const QString own_problem = is_filter ? ProblemWith(term) : QString();
    if (is_filter && own_problem.isEmpty()) {
      filters << Text(term.text);
    } else {
      rest += Text(term.text) + ' ';
    }
    if (problem.isEmpty()) problem = own_problem;
  }
  if (!filters.isEmpty()) {
    SetChips(Text(JoinFilters(CurrentChips().toStdString(), filters.join(' ').toStdString())));
    setText(rest);
    if (!in_search_) SetTyped(rest);
  }
  if (!problem.isEmpty()) Q_EMIT notices_.Raised({kFilterTopic, problem, true});
  return problem.isEmpty();
}

void SearchBox::Submit() {
  if (completer_->HasChoice()) return;
  completer_->Close();
  if (!TakeFilters()) return;
  const QString words = text().simplified();
  if (words.isEmpty()) {
    Q_EMIT Left();
  } else {
    Q_EMIT Submitted(words, CurrentChips(),
                     QGuiApplication::keyboardModifiers().testFlag(Qt::ShiftModifier));
  }
}

QString SearchBox::CurrentChips() const {
  return in_search_ ? Text(session_.Request().filter.where) : browse_chips_;
}

void SearchBox::SetChips(const QString& filter) {
  if (in_search_) {
    session_.Adjust([&](SearchRequest& request) { request.filter.where = filter.toStdString(); });
    return;
  }
  browse_chips_ = filter;
  chips_->SetFilter(filter);
  SetTyped(browse_text_);
}

// A part that is still being typed counts as soon as it makes sense.
void SearchBox::SetTyped(const QString& text) {
  shown_ = browse_text_ = text;
  QString filter = browse_chips_;
  for (const FilterTerm& term : SplitFilter(text.toStdString())) {
    if (ProblemWith(term).isEmpty()) filter += ' ' + Text(term.text);
  }
  Q_EMIT FilterChanged(filter);
}

// What the user is typing stays, unless there is something else to show.
void SearchBox::ShowText() {
  chips_->SetFilter(CurrentChips());
  const QString text = in_search_ ? Text(WordsOf(session_.Request())) : browse_text_;
  if (std::exchange(shown_, text) != text || !hasFocus()) setText(text);
}

}  // namespace akin::ui
