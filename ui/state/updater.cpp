#include "ui/state/updater.h"

#include <QStringList>

#include "core/pipeline/update.h"
#include "core/platform/process.h"

namespace akin::ui {

Updater::Updater(const std::filesystem::path& collection_file) : worker_(collection_file) {}

void Updater::Update(Skipped skipped) {
  Cancel();
  PostUpdate(skipped, true);
}

void Updater::PostUpdate(Skipped skipped, bool asked_for) {
  worker_.Post(
      [this, skipped](Workbench& bench) {
        bench.job.ThrowIfCancelled();
        LowerThreadPriority();
        const IndexOptions options{
            .retry_skipped = skipped == Skipped::kRetry,
            .search_early = true,
            .paused = &paused_,
            .on_searchable = [this] { QMetaObject::invokeMethod(this, &Updater::Searchable); }};
        return UpdateCollection(bench.Store(), options, bench.job);
      },
      [this, asked_for, number = ++updates_](const IndexSummary& summary) {
        if (number != updates_) return;  // The next one takes up its work.
        if (summary.cancelled) {
          Q_EMIT Stopped();
        } else if (const QString changes = Changes(summary); !changes.isEmpty()) {
          Q_EMIT Finished(tr("Up to date: %1.").arg(changes));
        } else if (asked_for) {
          Q_EMIT Finished(tr("Up to date."));
        }
      });
}

void Updater::Edit(const std::function<QString(Workbench&)>& change,
                   const std::function<void()>& then) {
  Cancel();
  worker_.Post(change, [this, then](const QString& message) {
    Q_EMIT Edited(message);
    if (then) then();
  });
  PostUpdate(Skipped::kLeave, false);
}

void Updater::SetPaused(bool paused) { paused_ = paused; }

void Updater::Cancel() {
  worker_.Cancel();
  paused_ = false;
}

QString Updater::Changes(const IndexSummary& summary) {
  QStringList changes;
  const auto note = [&](std::size_t count, const QString& text) {
    if (count > 0) changes << text.arg(static_cast<qulonglong>(count));
  };
  note(summary.added, tr("%L1 added"));
  note(summary.changed, tr("%L1 changed"));
  note(summary.moved, tr("%L1 moved"));
  note(summary.removed, tr("%L1 removed"));
  return changes.join(QStringLiteral(", "));
}

}  // namespace akin::ui
