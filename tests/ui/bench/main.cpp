// Times the real window on a large collection. It changes the collection, so give it a copy.
// Without a display, set QT_QPA_PLATFORM=offscreen.

#include <fmt/core.h>
#include <unistd.h>

#include <QApplication>
#include <QRandomGenerator>
#include <QScrollBar>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>
#include <algorithm>

#include "ui/base/theme.h"
#include "ui/window/main_window.h"

namespace akin::ui {
namespace {

double Milliseconds(clockid_t clock = CLOCK_MONOTONIC) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

void RunUntil(const std::function<bool()>& condition) {
  const double start = Milliseconds();
  while (!condition()) {
    if (Milliseconds() - start > 600'000) throw Error("Gave up waiting for the window.");
    QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
  }
}

void RunFor(double milliseconds) {
  RunUntil([end = Milliseconds() + milliseconds] { return Milliseconds() >= end; });
}

// The longest that the event loop went without serving a timer of 1 ms.
class StallMeter {
 public:
  StallMeter() {
    QObject::connect(&timer_, &QTimer::timeout, [this] { Tick(); });
    timer_.setTimerType(Qt::PreciseTimer);
    timer_.start(1);
  }

  void Report(const char* work) {
    fmt::print("Longest stall while {}: {:.0f} ms ({:.0f} ms of its own CPU)\n", work,
               std::exchange(longest_, 0), std::exchange(longest_cpu_, 0));
  }

 private:
  void Tick() {
    const double now = Milliseconds();
    const double cpu = Milliseconds(CLOCK_THREAD_CPUTIME_ID);
    longest_ = std::max(longest_, now - std::exchange(last_, now));
    longest_cpu_ = std::max(longest_cpu_, cpu - std::exchange(last_cpu_, cpu));
  }

  QTimer timer_;
  double last_ = Milliseconds();
  double last_cpu_ = Milliseconds(CLOCK_THREAD_CPUTIME_ID);
  double longest_ = 0;
  double longest_cpu_ = 0;
};

// On a busy machine, the CPU time of all threads says more than the clock.
class Timings {
 public:
  void Measure(const std::function<void()>& work) {
    const double start = Milliseconds();
    const double cpu = Milliseconds(CLOCK_PROCESS_CPUTIME_ID);
    work();
    wall_.push_back(Milliseconds() - start);
    cpu_.push_back(Milliseconds(CLOCK_PROCESS_CPUTIME_ID) - cpu);
  }

  void Report(const char* work) {
    std::ranges::sort(wall_);
    std::ranges::sort(cpu_);
    fmt::print("{}: median {:.0f} ms ({:.0f} ms of CPU), longest {:.0f} ms of {}\n", work,
               wall_[wall_.size() / 2], cpu_[cpu_.size() / 2], wall_.back(), wall_.size());
  }

 private:
  std::vector<double> wall_;
  std::vector<double> cpu_;
};

class Bench {
 public:
  explicit Bench(const std::filesystem::path& file) : backend_(file), window_(backend_) {
    window_.resize(1920, 1080);
    window_.show();
  }

  void Launch(double launched, double cpu_before) {
    AwaitThumbnails();
    fmt::print(
        "Launch to a window full of thumbnails: {:.0f} ms ({:.0f} ms of the window's thread)\n",
        Milliseconds() - launched, Milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before);
    RunUntil([this] { return backend_.ranker.Searchable() > 0; });
    fmt::print("Launch to ready to search {} pictures: {:.0f} ms\n", backend_.ranker.Searchable(),
               Milliseconds() - launched);
    RunUntil([this] { return !backend_.updater.Work().Busy(); });
    stalls_.Report("starting");
    Press("Ctrl+N");
  }

  void Jump() {
    Timings times;
    for (int jump = 0; jump < 50; ++jump) {
      times.Measure([this] {
        ScrollBar().setValue(random_.bounded(ScrollBar().maximum() + 1));
        AwaitThumbnails();
      });
      RunFor(random_.bounded(60));
    }
    times.Report("Jump to painted thumbnails");
    ScrollBar().setValue(0);
    for (int frame = 0; frame < 300; ++frame) Scroll();
    stalls_.Report("jumping and scrolling");
    QTest::mousePress(&ScrollBar(), Qt::LeftButton, {}, {5, 0});
    for (int y = 0; y < ScrollBar().height(); y += 5) {
      QTest::mouseMove(&ScrollBar(), {5, y});
      RunFor(16);
    }
    QTest::mouseRelease(&ScrollBar(), Qt::LeftButton);
    Press("+, +, -, -");
    stalls_.Report("scrubbing the timeline and resizing tiles");
  }

  void Refine() {
    Press("Ctrl+1, Home, S");
    AwaitResults();
    Timings times;
    for (int round = 0; round < 10; ++round) {
      Press("Y, Y, Y, Y, Y, Y, Y, N, N, N");
      RunFor(300);
      times.Measure([this] {
        Press("R");
        AwaitResults();
      });
    }
    times.Report("Refine to painted results");
    stalls_.Report("marking and refining");
  }

  // From Enter on: at once after the last letter, and after a short look at the words.
  void Words() {
    if (backend_.ranker.SearchableByWords() == 0) return;
    std::array<Timings, 2> times;
    const QStringList phrases =
        QString(
            "a first phrase,umbrella,red bus,pizza,dog on a beach,kite,snow,"
            "horse,train at night,birthday cake,tennis,bicycle,old man,kitchen,giraffe")
            .split(',');
    for (int i = 0; i < phrases.size(); ++i) {
      Press("Ctrl+F");
      for (const QChar letter : phrases[i]) {
        RunFor(80);
        QTest::keyClicks(window_.findChild<SearchBox*>(), letter);
      }
      RunFor(i % 2 == 0 ? 0 : 300);
      const auto ask = [this] {
        Press("Return");
        AwaitResults();
      };
      i == 0 ? ask() : times[i % 2].Measure(ask);  // The first loads the model.
    }
    times[0].Report("Words to painted results, with Enter at once");
    times[1].Report("Words to painted results, with Enter after 0.3 s");
    stalls_.Report("searching by words");
  }

  void Index(const std::filesystem::path& folder) {
    const std::size_t before = backend_.library.Contents().tree.pictures;
    BrowseList& browse = *window_.findChild<BrowseList*>();
    window_.findChild<FolderCommands*>()->Add({folder});
    while (backend_.updater.Work().Busy()) {
      browse.SetFolder(std::nullopt);
      Scroll();
    }
    RunFor(2000);
    fmt::print("Indexed {} pictures\n", backend_.library.Contents().tree.pictures - before);
    stalls_.Report("indexing and scrolling");
  }

 private:
  PictureGrid& Grid() const { return *workspace_.Grid(); }
  QScrollBar& ScrollBar() const { return *Grid().verticalScrollBar(); }

  void Scroll() {
    ScrollBar().setValue((ScrollBar().value() + 60) % (ScrollBar().maximum() + 1));
    RunFor(16);
  }

  void Press(const QString& keys) {
    window_.activateWindow();
    RunUntil([this] { return window_.isActiveWindow(); });
    for (const QString& key : keys.split(", ")) {
      QTest::keySequence(window_.windowHandle(), QKeySequence(key));
      RunFor(2);
    }
  }

  void AwaitResults() {
    RunUntil([this] { return !backend_.ranker.Busy(); });
    AwaitThumbnails();
  }

  void AwaitThumbnails() {
    RunUntil([this] {
      const auto [first, end] = Grid().RowsInView();
      for (int row = first; row < end; ++row) {
        if (backend_.grid_thumbnails.Peek(Grid().List().At(row).picture) == nullptr) return false;
      }
      return end > first;
    });
    Grid().viewport()->update();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
  }

  Backend backend_;
  MainWindow window_;
  Workspace& workspace_ = *window_.findChild<Workspace*>();
  StallMeter stalls_;
  QRandomGenerator random_{1};
};

}  // namespace
}  // namespace akin::ui

int main(int argc, char** argv) try {
  using namespace akin::ui;
  if (argc < 2 || argc > 3) {
    fmt::print(stderr, "Usage: akin-window-bench COLLECTION [FOLDER_TO_INDEX]\n");
    return 2;
  }
  // It starts again, so that loading the program and its libraries counts towards the launch.
  const char* launched = getenv("AKIN_BENCH_LAUNCHED");
  if (launched == nullptr) {
    setenv("AKIN_BENCH_CPU", std::to_string(Milliseconds(CLOCK_THREAD_CPUTIME_ID)).c_str(), 1);
    setenv("AKIN_BENCH_LAUNCHED", std::to_string(Milliseconds()).c_str(), 1);
    return execv("/proc/self/exe", argv);
  }
  const double start = std::stod(launched);
  const QApplication application(argc, argv);
  const QTemporaryDir settings;
  QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settings.path());
  QApplication::setOrganizationName("akin");
  ApplyTheme(Theme::kLight);

  Bench context(argv[1]);
  context.Launch(start, std::stod(getenv("AKIN_BENCH_CPU")));
  context.Jump();
  context.Refine();
  context.Words();
  if (argc == 3) context.Index(argv[2]);
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
