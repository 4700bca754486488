#pragma once

#include <QLabel>

namespace akin::ui {

// One line of plain text that takes whatever width it is given, with "…" where that is short.
class ElidedLabel : public QLabel {
 public:
  explicit ElidedLabel(Qt::TextElideMode mode = Qt::ElideRight);

 protected:
  void paintEvent(QPaintEvent*) override;
  bool event(QEvent* event) override;

 private:
  Qt::TextElideMode mode_;
};

}  // namespace akin::ui
