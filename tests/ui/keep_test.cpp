#include <QAbstractButton>
#include <QClipboard>

#include "tests/support/cli.h"
#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"
#include "ui/base/theme.h"

namespace akin::test {

using testing::HasSubstr;

TEST_F(WindowTest, TheSearchSurvivesClosingAndIsStoredBeforeThat) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, N, R");
  Settle();
  const Names page = Shown();
  Press("Y");
  Settle();
  const SearchRequest request = Request();
  const Collection store(file_);
  EXPECT_EQ(LoadSearch(store, CurrentSearch(store).value())->Request(), request)
      << "A crash now would lose it.";

  Press("Ctrl+Z, Ctrl+Y");
  Open();
  Settle();
  EXPECT_EQ(Request(), request);
  EXPECT_EQ(Shown(), page);
  EXPECT_TRUE(Says("Marks are waiting"));
  Press("Ctrl+Z, Ctrl+Z, Ctrl+Z");
  EXPECT_TRUE(Request().irrelevant.empty());
}

TEST_F(WindowTest, ANamedSearchReopensWithPicturesAddedSince) {
  OpenOnSubjects();
  FindSimilarTo("stripes1");
  Press("Y, R, Ctrl+S");
  const QString name = "<b>Bars</b> & 'co'";
  Type(name);
  Press("Return");
  Settle();
  EXPECT_EQ(window_->windowTitle(), name + " – Akin");
  EXPECT_THAT(RunCli({"searches", "--collection", file_}).out, HasSubstr(name.toStdString()));

  FindSimilarTo("discs1");
  Press("Ctrl+S");
  Type(name);
  Press("Return");
  ASSERT_SOON(Says("already a search named"));

  WritePng(photos_ / "later.png", DrawSubject(Subject::kStripes, 60));
  Open();
  ASSERT_SOON(backend_->ranker.Searchable() == kSubjectPictures + 1);
  ClickItem("Albums", name);
  Settle();
  EXPECT_EQ(Request().relevant.size(), 1);
  EXPECT_EQ(Grid().accessibleName(), "Found");
  Press("Ctrl+2");
  EXPECT_LT(RowOf("later"), kPerSubject);

  QWidget& list = The<QAbstractItemView>("Albums");
  QContextMenuEvent menu_key(QContextMenuEvent::Keyboard, {}, list.mapToGlobal(QPoint()));
  QCoreApplication::sendEvent(&list, &menu_key);
  Choose({"Delete"});
  Click("Delete");
  Settle();
  EXPECT_TRUE(ListNamedSearches(Collection(file_)).empty());
}

TEST_F(WindowTest, ExportsWithoutOverwriting) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  const std::string marked = Shown()[0] + ".png";
  const std::string next = Shown()[1] + ".png";
  Press("Y");
  const auto export_as = [&](const QStringList& choices, const fs::path& target) {
    Press("Ctrl+E");
    for (const QString& choice : choices) Click(choice);
    Click("Export");
    AnswerFileDialog(target);
    Settle();
  };
  WriteFile(scratch_ / "out/discs1.png", "mine");
  export_as({"Copies"}, scratch_ / "out");
  EXPECT_EQ(ReadFile(scratch_ / "out/discs1.png"), "mine");
  EXPECT_EQ(ReadFile(scratch_ / "out/discs1 (2).png"), ReadFile(photos_ / "discs/discs1.png"));
  EXPECT_TRUE(Says("Exported 2 pictures"));

  create_directory(scratch_ / "links");
  export_as({"Links"}, scratch_ / "links");
  EXPECT_EQ(read_symlink(scratch_ / "links" / marked), photos_ / "discs" / marked);

  export_as({"Those, and all", "A table"}, scratch_ / "all.csv");
  const std::string table = ReadFile(scratch_ / "all.csv");
  EXPECT_EQ(std::ranges::count(table, '\n'), kSubjectPictures + 1);
  EXPECT_THAT(table, HasSubstr(next));
  export_as({"A table"}, scratch_ / "all.csv");
  EXPECT_EQ(ReadFile(scratch_ / "all.csv"), table);
  EXPECT_TRUE(Says("all.csv") && Says("exists")) << Words();
}

TEST_F(WindowTest, ExportFromBrowseTakesWhatWasChosenAndNothingOfTheSearch) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Y, Ctrl+1");
  ClickTile(RowOf("squares3"));
  create_directory(scratch_ / "out");
  Press("Ctrl+E");
  Click("Export");
  AnswerFileDialog(scratch_ / "out");
  Settle();
  const std::vector<fs::path> written(fs::directory_iterator(scratch_ / "out"), {});
  EXPECT_THAT(written, testing::ElementsAre(scratch_ / "out/squares3.png"));
}

TEST_F(WindowTest, ExportsTheLikelyMatchesBeyondTheFirstPage) {
  constexpr int kCopies = 340;
  for (int n = 0; n <= kCopies; ++n) {
    WritePng(photos_ / ("a" + std::to_string(n) + ".png"),
             DrawSubject(Subject::kDiscs, 99, {40, 30}));
  }
  OpenOnSubjects();
  Press("Home, S");
  Settle();
  Order("Stack Copies and Bursts");
  Settle();
  ASSERT_TRUE(Says("300 or more likely matches")) << Words();
  Press("Ctrl+E");
  ASSERT_SOON(QApplication::activeModalWidget());
  Click("Those, and the likely");
  Click("A table");
  Click("Export");
  AnswerFileDialog(scratch_ / "likely.csv");
  Settle();
  EXPECT_GT(std::ranges::count(ReadFile(scratch_ / "likely.csv"), '\n'), kCopies + 1);
  EXPECT_FALSE(Says("or more"));
}

TEST_F(WindowTest, ALongExportCanBeCancelledAndGuardsAgainstQuitting) {
  Open();
  backend_->exports.Post([](ui::WorkerContext& context) {
    for (;; QTest::qSleep(5)) context.job.Report(Stage::kExporting, 120, 500);
  });
  ASSERT_SOON(Says("Exporting: 120 of 500"));
  Press("Ctrl+Q");
  ASSERT_SOON(Says("Quit while exporting?"));
  Press("Esc");
  EXPECT_TRUE(window_->isVisible());
  Click("Cancel");
  ASSERT_SOON(!Says("Exporting"));
  Press("Ctrl+Q");
  EXPECT_FALSE(window_->isVisible());
}

TEST_F(WindowTest, HandsOddlyNamedFilesToOtherPrograms) {
  const fs::path odd = photos_ / "0 \"a\"&<b>\xff\xfe 猫.png";
  WritePng(odd, DrawSubject(Subject::kDiscs, 70));
  WritePng(photos_ / "1\nline.png", DrawSubject(Subject::kDiscs, 71));
  OpenOnSubjects();
  ClickTile(0);
  const QClipboard& clipboard = *QGuiApplication::clipboard();
  Press("Ctrl+C");
  Settle();
  EXPECT_THAT(ui::LocalFilesIn(*clipboard.mimeData()), testing::ElementsAre(odd));

  const fs::path opened = fs::path(getenv("HOME")) / "opened";
  for (const auto& [menu, argument] : {std::pair(QStringList{"File", "Open With", "Noter"}, odd),
                                       {{"File", "Show in File Manager"}, photos_}}) {
    remove(opened);
    Choose(menu);
    ASSERT_SOON(exists(opened));
    EXPECT_EQ(ReadFile(opened), argument.string() + "\n");
  }

  ClickTile(RowOf("discs2"));
  Press("Ctrl+Shift+C");
  Settle();
  EXPECT_EQ(clipboard.text().toStdString(), photos_ / "discs/discs2.png");
  Press("Home, Ctrl+Shift+C");
  Settle();
  Press("Ctrl+V");
  Settle();
  EXPECT_THAT(NamesOf(Request().query), testing::ElementsAre(odd.stem()));

  Press("Ctrl+1, Right, Return");
  ASSERT_SOON(Says("1␊line.png"));
}

TEST_F(WindowTest, RemembersItsLayoutAndTheme) {
  OpenOnSubjects();
  Press("F9, Ctrl+=");
  const QSize tile = Grid().visualRect(Grid().List().index(0)).size();
  Choose({"View", "Theme", "Dark"});
  for (const QWidget* widget : window_->findChildren<QWidget*>()) {
    EXPECT_TRUE(!widget->isVisible() || widget->inherits("QScrollBar") ||
                widget->palette().window().color().lightness() < 60)
        << widget->metaObject()->className();
  }
  Open();
  Settle();
  EXPECT_FALSE(Only<ui::Sidebar>().isVisible());
  EXPECT_EQ(Grid().visualRect(Grid().List().index(0)).size(), tile);
  EXPECT_EQ(ui::SavedTheme(), ui::Theme::kDark);
}

TEST_F(WindowTest, FitsASmallScreenAndNamesEveryControl) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  // 1920 by 1080 at scale 2, less a title bar and a panel.
  EXPECT_LE(window_->minimumSizeHint().width(), 960);
  EXPECT_LE(window_->minimumSizeHint().height(), 480);
  for (const QWidget* widget : window_->findChildren<QWidget*>()) {
    const bool control = widget->inherits("QAbstractButton") || widget->inherits("QSlider") ||
                         widget->inherits("QComboBox") || widget->inherits("QLineEdit") ||
                         widget->inherits("QAbstractItemView");
    if (!control || widget->focusPolicy() == Qt::NoFocus || widget->window() != window_.get())
      continue;
    const auto* button = qobject_cast<const QAbstractButton*>(widget);
    EXPECT_FALSE(widget->accessibleName().isEmpty() &&
                 (button == nullptr || button->text().isEmpty()))
        << widget->metaObject()->className() << " in "
        << widget->parent()->metaObject()->className();
  }
  EXPECT_THAT(TileText(0), HasSubstr("Score"));
}

}  // namespace akin::test
