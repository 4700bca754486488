#pragma once

#include <QLabel>

namespace akin::ui {

// One line of plain text that takes whatever width it is given, and ends in "…" if that is short.
class ElidedLabel : public QLabel {
 public:
  ElidedLabel();

 protected:
  void paintEvent(QPaintEvent*) override;
  bool event(QEvent* event) override;
};

}  // namespace akin::ui
