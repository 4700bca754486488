// Times the real window on a large collection. It changes the collection, so give it a copy.
// A run that opens on Browse leaves a search open, and so the next one opens on its results.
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

#include "tests/ui/bench/meters.h"
#include "ui/base/theme.h"
#include "ui/window/main_window.h"

namespace akin::ui {
namespace {

class Bench : public QObject {
 public:
  explicit Bench(const std::filesystem::path& file) : backend_(file), window_(backend_) {
    window_.resize(1920, 1080);
    window_.show();
    window_.installEventFilter(this);
  }
  ~Bench() override { window_.removeEventFilter(this); }

  void Launch(double launched, double cpu_before) {
    AwaitThumbnails();
    fmt::print("Launch to {} full of thumbnails: {:.0f} ms ({:.0f} ms of the window's thread)\n",
               Grid().accessibleName().toStdString(), Milliseconds() - launched,
               Milliseconds(CLOCK_THREAD_CPUTIME_ID) - cpu_before);
    RunUntil([this] { return backend_.ranker.Searchable() > 0; });
    fmt::print("Launch to ready to search {} pictures: {:.0f} ms\n", backend_.ranker.Searchable(),
               Milliseconds() - launched);
    RunUntil([this] { return !backend_.library.Loading() && !backend_.updater.Work().Busy(); });
    stalls_.Report("starting");
    resumed_ = workspace_.InSearch();
    Press("Ctrl+N");
  }

  void Leave() {
    if (resumed_) Press("Ctrl+N");
  }

  void Jump() {
    Timings times;
    for (int jump = 0; jump < 50; ++jump) {
      const Moment start;
      ScrollBar().setValue(random_.bounded(ScrollBar().maximum() + 1));
      AwaitThumbnails();
      times.Add(start, {});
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

  // From R on, which comes `pause` milliseconds after the last mark.
  void Refine(int pause) {
    Press(pause > 0 ? "Ctrl+1, Home, S"
                    : "Ctrl+1, End, S");  // Neither finds the other's thumbnails.
    AwaitResults();
    Timings times;
    for (int round = 0; round < 10; ++round) {
      Press("Y, Y, Y, Y, Y, Y, Y, N, N, N");
      RunFor(pause);
      TimeResults("R", times);
      RunFor(300);
    }
    times.Report(fmt::format("Refine to painted results, {} ms after the last mark", pause));
    stalls_.Report("marking and refining");
  }

  // From Enter on, which comes at once after the last letter, as a quick typist's next key would,
  // or after a short look at the words.
  void Words() {
    if (backend_.ranker.SearchableByWords() == 0) return;

    constexpr std::array kPauses = {0, 150, 300};
    std::array<Timings, kPauses.size()> times;
    const QStringList phrases =
        QString(
            "a first phrase,umbrella,red bus,pizza,dog on a beach,kite,snow,horse,train at night,"
            "birthday cake,tennis,bicycle,old man,kitchen,giraffe,boat,clock tower,sheep,cat "
            "asleep,"
            "surfer,bedroom,zebra")
            .split(',');
    for (int i = 0; i < phrases.size(); ++i) {
      Press("Ctrl+F");
      for (const QChar letter : phrases[i]) {
        RunFor(80);
        QTest::keyClicks(window_.findChild<SearchBox*>(), letter);
      }
      RunFor(kPauses[i % kPauses.size()]);
      Timings first;  // It loads the model.
      TimeResults("Return", i == 0 ? first : times[i % kPauses.size()]);
    }
    for (std::size_t i = 0; i < kPauses.size(); ++i)
      times[i].Report(
          fmt::format("Words to painted results, {} ms after the last letter", kPauses[i]));
    stalls_.Report("searching by words");
  }

  // Each other feature once, in an order in which one leads to the next.
  void Features() {
    const std::pair<const char*, const char*> features[] = {
        {"Explore", "Ctrl+4"},
        {"Browse", "Ctrl+1, Home"},
        {"Open the viewer", "Return"},
        {"Start on a part", "P"},
        {"Search for the part", "S"},
        {"Why", "W"},
        {"Mark and refine", "Y, N, R"},
        {"Ask Me", "A"},
        {"Found", "Ctrl+3"},
        {"Select two and compare", "Ctrl+1, Home, Shift+Right, C"},
        {"Leave the comparison, and show Info", "Esc, I"},
        {"Give two pictures stars", "3"},
        {"Select all", "Ctrl+A"},
        {"Give all stars", "4"},
        {"Undo that", "Ctrl+Z"},
        {"Filter by stars", "Ctrl+F, R, A, T, I, N, G, :, 3"},
        {"Duplicates", "Down, Ctrl+5"}};
    for (const auto& [work, keys] : features) {
      const double start = Milliseconds();
      Press(keys);
      fmt::print("{}: idle after {:.0f} ms; ", work, RunUntilIdle() - start);
      stalls_.Report("at it");
    }
    Press("Ctrl+1");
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
  // Notes when the window has first sent the new results, with all thumbnails, to the screen.
  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() != QEvent::UpdateRequest) return false;
    static_cast<QObject&>(window_).event(event);
    if (ranked_ && !painted_ && HasThumbnails()) painted_.emplace();
    return true;
  }

  void TimeResults(const QString& key, Timings& times) {
    ranked_ = false;
    painted_.reset();
    const QObject scope;
    connect(&backend_.ranker, &Ranker::Ranked, &scope,
            [this] { ranked_ = !backend_.ranker.Shown().empty(); });
    const Moment start;
    Press(key);
    RunUntil([this] { return painted_.has_value(); });
    times.Add(start, *painted_);
  }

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

  bool HasThumbnails() const {
    const auto [first, end] = Grid().RowsInView();
    for (int row = first; row < end; ++row) {
      if (backend_.grid_thumbnails.Peek(Grid().List().At(row).picture) == nullptr) return false;
    }
    return end > first;
  }

  void AwaitThumbnails() {
    RunUntil([this] { return HasThumbnails(); });
    Grid().viewport()->update();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
  }

  Backend backend_;
  MainWindow window_;
  Workspace& workspace_ = *window_.findChild<Workspace*>();
  StallMeter stalls_;
  QRandomGenerator random_{1};
  bool resumed_ = false;
  bool ranked_ = false;
  std::optional<Moment> painted_;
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
  ApplyTheme(SavedTheme());

  Bench context(argv[1]);
  context.Launch(start, std::stod(getenv("AKIN_BENCH_CPU")));
  context.Jump();
  context.Refine(0);
  context.Refine(300);
  context.Words();
  if (argc == 3) context.Index(argv[2]);
  context.Features();
  context.Leave();
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
