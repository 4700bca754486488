#pragma once

#include <QWidget>
#include <map>

#include "ui/state/notices.h"

namespace akin::ui {

// The standing notices, one a line.
class NoticeBar : public QWidget {
  Q_OBJECT

 public:
  explicit NoticeBar(const Notices& notices);

 private:
  void Raise(const Notice& notice);
  void Withdraw(const QString& topic);

  std::map<QString, QWidget*> lines_;
};

}  // namespace akin::ui
