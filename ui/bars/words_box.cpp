#include "ui/bars/words_box.h"

#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {

WordsBox::WordsBox(Session& session, const Actions& actions) {
  setAccessibleName(tr("Search by words"));
  setPlaceholderText(accessibleName());
  setToolTip(tr("Say in English what the pictures show, such as “a red boat at sunset”"));
  setMaxLength(300);
  setMaximumWidth(340);
  connect(this, &QLineEdit::returnPressed, this, [this, &session] {
    const std::string words = text().simplified().toStdString();
    if (!words.empty()) session.Start({{.words = words}});
  });
  connect(&session, &Session::Changed, this, [this, &session] {
    const std::string words = WordsOf(session.Request());
    if (std::exchange(shown_, words) != words) setText(Text(words));
  });
  OnEscape(this, [this] {
    setText(Text(shown_));
    Q_EMIT Left();
  });
  const QAction* action = actions.ask_with_words;
  connect(action, &QAction::visibleChanged, this,
          [this, action] { setVisible(action->isVisible()); });
}

}  // namespace akin::ui
