#include "ui/state/safekeeper.h"

#include "core/pipeline/check.h"
#include "core/platform/process.h"
#include "core/store/automatic_backups.h"
#include "core/store/damage.h"
#include "core/store/repair/repair.h"
#include "ui/base/text.h"

namespace akin::ui {

Safekeeper::Safekeeper(const std::filesystem::path& collection_file, Library& library,
                       Updater& updater, Notices& notices)
    : file_(collection_file), updater_(updater), notices_(notices), worker_(collection_file) {
  worker_.Post([](WorkerContext&) { LowerThreadPriority(); });
  connect(&worker_, &Worker::Failed, &notices, &Notices::Warn);
  connect(&library, &Library::UpkeepDue, this, [this] {
    worker_.Post([](WorkerContext& context) { CheckCollection(context.Store(), context.job); });
  });
  connect(&library, &Library::Unreadable, this, [this](const QString& reason) {
    if (IsDamage(reason)) OfferRepair();
  });
  // Queued, so that the offer takes the warning's place once that is shown.
  connect(
      &notices, &Notices::Raised, this,
      [this](const Notice& notice) {
        if (IsDamage(notice.text)) OfferRepair();
      },
      Qt::QueuedConnection);
  connect(&backups_, &QTimer::timeout, this,
          [this] { worker_.Post([this](WorkerContext&) { BackUpIfChanged(file_); }); });
  backups_.start(std::chrono::minutes(2));
}

Safekeeper::~Safekeeper() { BackUpIfChanged(file_); }

bool Safekeeper::IsDamage(const QString& message) {
  return message.contains(Text(CollectionDamaged().what()));
}

void Safekeeper::OfferRepair() {
  const auto repair = [this] {
    Q_EMIT notices_.Withdrawn("damage");
    updater_.Edit([file = file_](WorkerContext& context) {
      const std::string losses = RepairCollection(file, context.job).Losses();
      return losses.empty() ? tr("Repaired. All that you made is kept.") : Text(losses);
    });
  };
  notices_.WithdrawWarning();
  Q_EMIT notices_.Raised(
      {.topic = "damage",
       .text = tr("The collection is damaged. A repair rebuilds it, and keeps what you made."),
       .warning = true,
       .choices = {{tr("Repair"), repair}}});
}

}  // namespace akin::ui
