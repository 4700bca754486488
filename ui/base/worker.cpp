#include "ui/base/worker.h"

#include <sys/resource.h>

#include "core/image/decoder.h"
#include "core/store/collection.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

// With few cores, busy workers would otherwise hold up the thread that paints.
// Linux keeps the priority for each thread, and hands it on to those that it starts.
void YieldToTheWindow() {
  constexpr int kNicer = 5;

  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNicer);
}

}  // namespace

WorkerContext::WorkerContext(std::filesystem::path collection_file)
    : collection_file_(std::move(collection_file)) {}

WorkerContext::~WorkerContext() = default;

Collection& WorkerContext::Store() {
  if (!store_) store_ = std::make_unique<Collection>(collection_file_, Collection::Open::kOrCreate);
  return *store_;
}

Decoder& WorkerContext::FileDecoder() {
  if (!decoder_) decoder_ = std::make_unique<Decoder>();
  return *decoder_;
}

Worker::Worker(const std::filesystem::path& collection_file, Priority priority)
    : thread_([this, collection_file, priority](const std::stop_token& closing) {
        Serve(closing, collection_file, priority);
      }) {}

Worker::~Worker() { Abandon(); }

void Worker::Post(std::function<void(WorkerContext&)> work) {
  Submit(
      [work = std::move(work)](WorkerContext& context) {
        work(context);
        return Answer();
      },
      {});
}

void Worker::Cancel() {
  stop_->request_stop();
  stop_ = std::make_unique<std::stop_source>();
}

void Worker::Abandon() {
  ++generation_;
  Cancel();
}

void Worker::Drain() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return tasks_.empty(); });
}

std::optional<Progress> Worker::LatestProgress() const {
  const std::scoped_lock lock(mutex_);
  return progress_;
}

void Worker::Submit(std::function<Answer(WorkerContext&)> run, OnError on_error) {
  if (!on_error) on_error = [this](const QString& message) { Q_EMIT Failed(message); };
  {
    const std::scoped_lock lock(mutex_);
    tasks_.push_back({std::move(run), std::move(on_error), stop_->get_token(), generation_});
  }
  changed_.notify_all();
  if (++unanswered_ == 1) Q_EMIT BusyChanged();
}

void Worker::Serve(const std::stop_token& closing, const std::filesystem::path& collection_file,
                   Priority priority) {
  if (priority == Priority::kBelowWindow) YieldToTheWindow();
  WorkerContext context(collection_file);
  context.job.on_progress = [this](const Progress& progress) {
    const std::scoped_lock lock(mutex_);
    progress_ = progress;
  };
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [this] { return !tasks_.empty(); })) {
    const Task task = std::move(tasks_.front());
    lock.unlock();
    QMetaObject::invokeMethod(this, [this, answer = Run(task, context), from = task.generation] {
      if (answer && from == generation_) answer();
      if (--unanswered_ == 0) Q_EMIT BusyChanged();
    });
    lock.lock();
    tasks_.pop_front();
    progress_.reset();
    changed_.notify_all();
  }
}

Worker::Answer Worker::Run(const Task& task, WorkerContext& context) {
  if (task.generation != generation_) return {};
  context.job.stop = task.stop;
  try {
    return task.run(context);
  } catch (const Cancelled&) {
    return {};
  } catch (const std::exception& error) {
    return [on_error = task.on_error, message = Text(error.what())] { on_error(message); };
  }
}

}  // namespace akin::ui
