#pragma once

#include <QObject>
#include <QTimer>

#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/updater.h"

namespace akin::ui {

// Checks the collection once it is open, offers a repair whenever a warning speaks of damage, and
// keeps the automatic backups up to date.
class Safekeeper : public QObject {
  Q_OBJECT

 public:
  Safekeeper(const std::filesystem::path& collection_file, Library& library, Updater& updater,
             Notices& notices);
  ~Safekeeper() override;

  static bool IsDamage(const QString& message);

 private:
  void OfferRepair();

  std::filesystem::path file_;
  Updater& updater_;
  Notices& notices_;
  QTimer backups_;
  Worker worker_;
};

}  // namespace akin::ui
