#pragma once

#include <QObject>
#include <QTimer>
#include <atomic>
#include <functional>
#include <set>

#include "ui/base/worker.h"
#include "ui/state/pictures_in_view.h"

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

  // Updates only these, as soon as other work allows. After Cancel they wait for the next Update.
  void NoteChanged(const std::set<std::filesystem::path>& directories);

  // Interrupts a running update, makes the change on the worker's thread, and updates again.
  // `change` returns what to tell the user, if anything; `then` runs if it succeeded.
  void Edit(const std::function<QString(WorkerContext&)>& change,
            const std::function<void()>& then = {});

  void SetPaused(bool paused);
  bool Paused() const { return paused_; }
  void Cancel();

  Worker& Work() { return worker_; }
  PicturesInView& InView() { return in_view_; }

 Q_SIGNALS:
  void Started();  // An update or an edit, other than for directories that were noted as changed.
  void Edited(const QString& message);
  void PicturesChanged();  // In directories that were noted as changed.
  void Searchable();       // A search would now see more.
  void Finished(const QString& summary);
  void Stopped();

 private:
  void PostUpdate(Skipped skipped, bool asked_for,
                  const std::set<std::filesystem::path>& directories = {});
  void UpdateChanged();
  static QString Changes(const IndexSummary& summary);

  std::atomic<bool> paused_ = false;
  int updates_ = 0;
  bool stopped_ = false;
  std::set<std::filesystem::path> changed_;
  QTimer retry_;
  PicturesInView in_view_;
  Worker worker_;
};

}  // namespace akin::ui
