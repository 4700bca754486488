#include "core/store/automatic_backups.h"
#include "core/store/query.h"
#include "tests/support/cli.h"
#include "tests/support/pictures.h"
#include "tests/ui/window_test.h"

namespace akin::test {

TEST_F(WindowTest, MarksSavedByAnotherProgramJoinTheOpenSearch) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Press("Ctrl+S");
  Type("s");
  Press("Return");
  Settle();
  const Collection store(file_);
  const SearchId id = FindSearch(store, "s").value();
  WritePng(scratch_ / "outside.png", DrawSubject(Subject::kStripes, 60));
  CliJson(file_,
          {"search", "--saved", "s", "--save", "s", "--irrelevant", scratch_ / "outside.png"});
  ClickTile(1);
  Press("Y");
  ASSERT_SOON(Request().irrelevant.size() == 1);
  Settle();
  EXPECT_EQ(Request().relevant.size(), 1);
  EXPECT_EQ(LoadSearch(store, id)->Request(), Request());
  Press("Ctrl+Z");
  Settle();
  EXPECT_TRUE(Request().relevant.empty());
  EXPECT_EQ(LoadSearch(store, id)->Request().irrelevant.size(), 1);
}

TEST_F(WindowTest, AMarkThatCannotBeSavedGuardsAgainstQuittingAndIsSavedLater) {
  OpenOnSubjects();
  FindSimilarTo("discs1");
  Settle();
  Collection store(file_);
  Execute(store,
          "CREATE TRIGGER full BEFORE INSERT ON searches BEGIN SELECT raise(FAIL, 'no room'); END");
  ClickTile(1);
  Press("Y");
  ASSERT_SOON(Says("could not be kept"));
  Press("Ctrl+Q");
  ASSERT_SOON(Says("Quit without your last marks?"));
  Press("Esc");
  Execute(store, "DROP TRIGGER full");
  ASSERT_SOON(LoadSearch(store, CurrentSearch(store).value())->Request().relevant.size() == 1);
  Settle();
  Press("Ctrl+Q");
  EXPECT_FALSE(window_->isVisible());
}

TEST_F(WindowTest, OffersToRepairADamagedCollection) {
  OpenOnSubjects();
  Close();
  EXPECT_EQ(AutomaticBackups(file_).size(), 1);
  const std::string intact = ReadFile(file_);
  const std::size_t middle = intact.size() / 2;
  for (const std::string& damaged :
       {intact.substr(0, middle), std::string(intact).replace(middle, 20'000, 20'000, '\0')}) {
    WriteFile(file_, damaged);
    Open();
    ASSERT_SOON(Says("A repair rebuilds it"));
    Click("Repair");
    ASSERT_SOON(Says("Repaired") && backend_->ranker.Searchable() == kSubjectPictures);
    Settle();
    Close();
  }
}

}  // namespace akin::test
