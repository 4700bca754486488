#include "ui/state/updater.h"

#include <sys/resource.h>

#include <QStringList>

#include "core/collection/indexer.h"

namespace akin::ui {

Updater::Updater(const std::filesystem::path& collection_file) : worker_(collection_file) {}

void Updater::Update(Skipped skipped) {
  Cancel();
  PostUpdate(skipped);
}

void Updater::PostUpdate(Skipped skipped) {
  worker_.Post(
      [this, skipped](Workbench& bench) {
        bench.job.ThrowIfCancelled();
        // Linux keeps this for each thread, and hands it on to those that the update starts.
        setpriority(PRIO_PROCESS, 0, 10);
        const IndexOptions options{
            .retry_skipped = skipped == Skipped::kRetry,
            .search_early = true,
            .paused = &paused_,
            .on_searchable = [this] { QMetaObject::invokeMethod(this, &Updater::Searchable); }};
        return Summarise(UpdateCollection(bench.Store(), options, bench.job));
      },
      [this](const QString& summary) { Q_EMIT Finished(summary); });
}

void Updater::Edit(const std::function<QString(Workbench&)>& change,
                   const std::function<void()>& then) {
  Cancel();
  worker_.Post(change, [this, then](const QString& message) {
    Q_EMIT Edited(message);
    if (then) then();
  });
  PostUpdate(Skipped::kLeave);
}

void Updater::SetPaused(bool paused) { paused_ = paused; }

void Updater::Cancel() {
  worker_.Cancel();
  paused_ = false;
}

QString Updater::Summarise(const IndexSummary& summary) {
  if (summary.cancelled) return tr("Stopped. What was read is kept; press F5 to go on.");
  QStringList changes;
  const auto note = [&](std::size_t count, const QString& text) {
    if (count > 0) changes << text.arg(static_cast<qulonglong>(count));
  };
  note(summary.added, tr("%L1 added"));
  note(summary.changed, tr("%L1 changed"));
  note(summary.moved, tr("%L1 moved"));
  note(summary.removed, tr("%L1 removed"));
  return changes.isEmpty() ? tr("Up to date.") : tr("Up to date: %1.").arg(changes.join(", "));
}

}  // namespace akin::ui
