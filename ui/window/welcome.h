#pragma once

#include <QWidget>

#include "ui/base/actions.h"

class QLabel;

namespace akin::ui {

// The page of a collection without folders, or of one that cannot be opened.
class Welcome : public QWidget {
  Q_OBJECT

 public:
  explicit Welcome(const Actions& actions);

  void ShowFailure(const QString& reason);

 private:
  QLabel* heading_;
  QLabel* words_;
  QWidget* offers_ = new QWidget;
};

}  // namespace akin::ui
