#pragma once

#include "ui/base/actions.h"
#include "ui/state/backend.h"

namespace akin::ui {

// Offers the image model until it is installed or declined. Nothing is fetched without a click.
class ModelOffer : public QObject {
  Q_OBJECT

 public:
  ModelOffer(QWidget* window, Backend& backend, const Actions& actions);

 private:
  void Offer(const QString& failure = {});
  void ShowInstalled();
  void Install(const std::function<void(const Job&)>& install);

  QWidget* window_;
  Backend& backend_;
};

}  // namespace akin::ui
