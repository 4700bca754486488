#include "ui/bars/notice_bar.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

class NoticeLine : public QWidget {
 public:
  explicit NoticeLine(bool warning) : warning_(warning) {}

 protected:
  void paintEvent(QPaintEvent*) override {
    const QColor colour = warning_ ? kWarningColour : kAccentColour;
    QPainter painter(this);
    painter.fillRect(rect(), WithAlpha(colour, 42));
    painter.fillRect(0, 0, width(), 1, WithAlpha(colour, 120));
    PaintGlyph(painter, warning_ ? Glyph::kWarning : Glyph::kInfo,
               {10, height() / 2.0 - 10, 20, 20}, colour);
  }

 private:
  bool warning_;
};

}  // namespace

NoticeBar::NoticeBar(const Notices& notices) {
  auto* lines = new QVBoxLayout(this);
  lines->setContentsMargins({});
  lines->setSpacing(0);
  connect(&notices, &Notices::Raised, this, &NoticeBar::Raise);
  connect(&notices, &Notices::Withdrawn, this, &NoticeBar::Withdraw);
}

void NoticeBar::Raise(const Notice& notice) {
  Withdraw(notice.topic);
  auto* line = new NoticeLine(notice.warning);
  auto* row = new QHBoxLayout(line);
  row->setContentsMargins(40, 7, 6, 6);
  QLabel* words = PlainLabel(notice.text);
  words->setTextInteractionFlags(Qt::TextSelectableByMouse);
  words->setMinimumWidth(120);  // A long path must not widen the window.
  row->addWidget(words, 1);
  const auto closing = [this, topic = notice.topic](const std::function<void()>& run) {
    return [this, topic, run] {
      Withdraw(topic);
      if (run) run();
    };
  };
  for (const Notice::Choice& choice : notice.choices) {
    auto* button = new QPushButton(choice.text);
    button->setFocusPolicy(Qt::TabFocus);  // A click leaves the keys with the pictures.
    connect(button, &QPushButton::clicked, this, closing(choice.run));
    row->addWidget(button);
  }
  row->addWidget(
      NewButton(NewAction(line, tr("Dismiss"), {Glyph::kCross}, closing(notice.on_dismissed))));
  layout()->addWidget(line);
  lines_[notice.topic] = line;
  AnnounceLabel(*words);
}

void NoticeBar::Withdraw(const QString& topic) {
  const auto line = lines_.extract(topic);
  if (line.empty()) return;
  line.mapped()->hide();
  line.mapped()->deleteLater();
}

}  // namespace akin::ui
