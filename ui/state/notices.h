#pragma once

#include <QObject>
#include <QString>
#include <functional>
#include <vector>

namespace akin::ui {

struct Notice {
  struct Choice {
    QString text;
    std::function<void()> run;
  };

  QString topic;  // A notice replaces the one with the same topic.
  QString text;
  bool warning = false;
  std::vector<Choice> choices;
  std::function<void()> on_dismissed;
};

// What the window has to tell the user. None of it interrupts.
class Notices : public QObject {
  Q_OBJECT

 public:
  void Warn(const QString& text) { Q_EMIT Raised({"problem", text, true}); }
  void WithdrawWarning() { Q_EMIT Withdrawn("problem"); }
  void Inform(const QString& text) { Q_EMIT Raised({"news", text}); }

 Q_SIGNALS:
  void Raised(const akin::ui::Notice& notice);  // Stays until dismissed or withdrawn.
  void Withdrawn(const QString& topic);
  void Mentioned(const QString& text);  // Shown for a few seconds.
};

}  // namespace akin::ui
