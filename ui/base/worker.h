#pragma once

#include <QObject>
#include <condition_variable>
#include <deque>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>

#include "core/base/job.h"

namespace akin {
class Collection;
class Decoder;
}  // namespace akin

namespace akin::ui {

// What a task may use on its worker's thread. Each part is opened when first asked for.
class WorkerContext {
 public:
  explicit WorkerContext(std::filesystem::path collection_file);
  ~WorkerContext();

  Collection& Store();
  Decoder& FileDecoder();

  Job job;

 private:
  std::filesystem::path collection_file_;
  std::unique_ptr<Collection> store_;
  std::unique_ptr<Decoder> decoder_;
};

// A thread that runs tasks in order and hands their answers to the UI thread. Everything that
// touches the store, a file or the ranking goes through one. Declare it after the members that its
// tasks use, so that it stops first.
class Worker : public QObject {
  Q_OBJECT

 public:
  using OnError = std::function<void(const QString&)>;

  // A program that a worker starts inherits its priority.
  enum class Priority { kBelowWindow, kAsWindow };

  explicit Worker(const std::filesystem::path& collection_file,
                  Priority priority = Priority::kBelowWindow);
  ~Worker() override;

  // Runs work(WorkerContext&) on the thread, then done(its result) on the UI thread. Without
  // `on_error`, an exception is reported through Failed.
  template <class Work, class Done>
  void Post(Work work, Done done, OnError on_error = {}) {
    Submit(
        [work = std::move(work), done = std::move(done)](WorkerContext& context) mutable -> Answer {
          return [done, result = work(context)]() mutable { done(std::move(result)); };
        },
        std::move(on_error));
  }
  void Post(std::function<void(WorkerContext&)> work);

  // Stops the tasks posted so far at their next check of the Job.
  void Cancel();
  // Also skips those not yet begun and drops every answer still to come: they are stale.
  void Abandon();
  // Blocks until all tasks have run. Only for closing down, or for another worker.
  void Drain();

  bool Busy() const { return unanswered_ > 0; }
  std::optional<Progress> LatestProgress() const;

 Q_SIGNALS:
  void BusyChanged();
  void Failed(const QString& message);

 private:
  using Answer = std::function<void()>;
  struct Task {
    std::function<Answer(WorkerContext&)> run;
    OnError on_error;
    std::stop_token stop;
    int generation = 0;
  };

  void Submit(std::function<Answer(WorkerContext&)> run, OnError on_error);
  void Serve(const std::stop_token& closing, const std::filesystem::path& collection_file,
             Priority priority);
  Answer Run(const Task& task, WorkerContext& context);

  int unanswered_ = 0;
  std::unique_ptr<std::stop_source> stop_ = std::make_unique<std::stop_source>();
  std::atomic<int> generation_ = 0;
  mutable std::mutex mutex_;
  std::condition_variable_any changed_;
  std::deque<Task> tasks_;  // The running one stays in front.
  std::optional<Progress> progress_;
  std::jthread thread_;
};

}  // namespace akin::ui
