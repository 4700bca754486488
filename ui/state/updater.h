#pragma once

#include <QObject>
#include <atomic>
#include <functional>

#include "ui/base/worker.h"

namespace akin {
struct IndexSummary;
}

namespace akin::ui {

// Brings the collection up to date in the background, and changes its folders between updates.
class Updater : public QObject {
  Q_OBJECT

 public:
  explicit Updater(const std::filesystem::path& collection_file);

  enum class Skipped { kLeave, kRetry };
  void Update(Skipped skipped = Skipped::kLeave);

  // Interrupts a running update, makes the change on the worker's thread, and updates again.
  // `change` returns what to tell the user, if anything; `then` runs if it succeeded.
  void Edit(const std::function<QString(WorkerContext&)>& change,
            const std::function<void()>& then = {});

  void SetPaused(bool paused);
  bool Paused() const { return paused_; }
  void Cancel();

  Worker& Work() { return worker_; }

 Q_SIGNALS:
  void Edited(const QString& message);
  void Searchable();  // A search would now see more.
  void Finished(const QString& summary);
  void Stopped();

 private:
  void PostUpdate(Skipped skipped, bool asked_for);
  static QString Changes(const IndexSummary& summary);

  std::atomic<bool> paused_ = false;
  int updates_ = 0;
  Worker worker_;
};

}  // namespace akin::ui
