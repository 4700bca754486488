#pragma once

#include <QWidget>

namespace akin::ui {

// A chip for each part of a filter. A click removes it. It hides while there is none.
class FilterChips : public QWidget {
  Q_OBJECT

 public:
  FilterChips();

  void SetFilter(const QString& filter);

 Q_SIGNALS:
  void Edited(const QString& filter);

 private:
  QString filter_;
};

}  // namespace akin::ui
