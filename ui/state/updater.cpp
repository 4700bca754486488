#include "ui/state/updater.h"

#include <QStringList>

#include "core/pipeline/update.h"
#include "core/platform/process.h"

namespace akin::ui {

Updater::Updater(const std::filesystem::path& collection_file) : worker_(collection_file) {
  retry_.setSingleShot(true);
  connect(&retry_, &QTimer::timeout, this, &Updater::UpdateChanged);
}

void Updater::Update(Skipped skipped) {
  Cancel();
  PostUpdate(skipped, updates_ > 0);  // The first comes with the start, unasked.
}

void Updater::NoteChanged(const std::set<std::filesystem::path>& directories) {
  changed_.insert(directories.begin(), directories.end());
  UpdateChanged();
}

// Models may work for hours and lose nothing by a break. Other work is waited for.
void Updater::UpdateChanged() {
  constexpr std::chrono::milliseconds kLookAgain(250);
  if (changed_.empty() || stopped_) return;
  const std::optional<Progress> progress = worker_.LatestProgress();
  if (worker_.Busy() && (paused_ || !progress || progress->stage != Stage::kEmbedding))
    return retry_.start(kLookAgain);
  worker_.Cancel();
  PostUpdate(Skipped::kLeave, false, std::exchange(changed_, {}));
}

void Updater::PostUpdate(Skipped skipped, bool asked_for,
                         const std::set<std::filesystem::path>& directories) {
  stopped_ = false;
  if (directories.empty()) changed_.clear();
  if (directories.empty()) Q_EMIT Started();
  // The user did not ask, so a failure, such as another program's update, is not reported.
  const auto retry_later = [this, directories](const QString&) {
    changed_.insert(directories.begin(), directories.end());
    retry_.start(std::chrono::seconds(10));
  };
  worker_.Post(
      [this, skipped, directories](WorkerContext& context) {
        context.job.ThrowIfCancelled();
        LowerThreadPriority();
        const IndexOptions options{
            .directories = directories,
            .retry_skipped = skipped == Skipped::kRetry,
            .search_early = true,
            .paused = &paused_,
            .on_pictures_changed =
                [this, limited = !directories.empty()] {
                  if (limited) QMetaObject::invokeMethod(this, &Updater::PicturesChanged);
                },
            .on_searchable = [this] { QMetaObject::invokeMethod(this, &Updater::Searchable); },
            .in_view = [this] { return in_view_.Get(); }};
        return UpdateCollection(context.Store(), options, context.job);
      },
      [this, asked_for, number = ++updates_](const IndexSummary& summary) {
        if (number != updates_) return;  // The next one takes up its work.
        if (summary.cancelled) {
          stopped_ = true;
          Q_EMIT Stopped();
        } else if (const QString changes = Changes(summary); !changes.isEmpty()) {
          Q_EMIT Finished(tr("Up to date: %1.").arg(changes));
        } else if (asked_for) {
          Q_EMIT Finished(tr("Up to date."));
        }
      },
      directories.empty() ? Worker::OnError() : retry_later);
}

void Updater::Edit(const std::function<QString(WorkerContext&)>& change,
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
