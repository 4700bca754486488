#pragma once

#include "ui/base/actions.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"
#include "ui/state/updater.h"

namespace akin {
struct ModelInfo;
}

namespace akin::ui {

// Offers the subject model at each start until it is installed or declined, and the words model
// when a search needs it. Nothing is fetched without a click.
class ModelOffer : public QObject {
  Q_OBJECT

 public:
  ModelOffer(QWidget* window, Notices& notices, const Library& library, const Session& session,
             Updater& updater, Worker& installer, const Actions& actions);

 private:
  void Offer(const ModelInfo& model, const QString& failure = {});
  void ShowInstalled(const ModelInfo& model);
  void Install(const ModelInfo& model, const std::optional<std::filesystem::path>& folder = {});

  QWidget* window_;
  Notices& notices_;
  Updater& updater_;
  Worker& installer_;
};

}  // namespace akin::ui
