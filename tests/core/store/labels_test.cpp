#include "core/store/labels.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

#include <thread>

#include "core/store/saved_searches.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

class LabelSources : public testing::Test {
 protected:
  PictureId Id(int subject, int view) const { return folder_.At(subject, view).picture.value(); }

  Labels FromCsv(const std::string& text) {
    test::WriteFile(folder_.Outside("labels.csv"), text);
    return ReadLabels(folder_.Store(), LabelSource::kCsv, folder_.Outside("labels.csv"));
  }

  test::IndexedFolder folder_{3, 3};
};

TEST_F(LabelSources, AFolderIsAClass) {
  const Labels labels = ReadLabels(folder_.Store(), LabelSource::kFolders);
  ASSERT_EQ(labels.classes.size(), 9);
  for (const auto& [picture, label] : labels.classes) EXPECT_EQ(label, folder_.SubjectOf(picture));
}

TEST_F(LabelSources, APathIsAbsoluteOrStartsFromTheFileOrTheLibrary) {
  const std::map<PictureId, int> expected = {
      {Id(0, 0), 0}, {Id(0, 1), 0}, {Id(1, 2), 1}, {Id(2, 0), 1}};
  EXPECT_EQ(FromCsv(folder_.PathOf(0, 0).string() +
                    ",sea\npictures/0/1.jpg,Sea\n1/2.jpg,land\n2\\0.jpg,land\n2/1.jpg,\n")
                .classes,
            expected);
}

TEST_F(LabelSources, CaseSpacesAndTheSpellingOfAccentsMakeNoClass) {
  const std::map<PictureId, int> expected = {
      {Id(0, 0), 0}, {Id(0, 1), 0}, {Id(0, 2), 0}, {Id(1, 0), 1}, {Id(1, 1), 1}};
  std::filesystem::rename(folder_.PathOf(0, 0), folder_.Folder() / "\u00e9.jpg");
  std::filesystem::rename(folder_.PathOf(0, 1), folder_.Folder() / "a\u0300.jpg");
  folder_.Update();
  EXPECT_EQ(FromCsv("e\u0301.jpg,\u00c9t\u00e9\n\u00e0.jpg,\u00e9t\u00e9\n0/2.jpg,e\u0301te\u0301\n"
                    "1/0.jpg,Море\n1/1.jpg,море\u00a0\n")
                .classes,
            expected);
}

TEST_F(LabelSources, TheFileMayBeAPipe) {
  const std::filesystem::path pipe = folder_.Outside("pipe");
  ASSERT_EQ(mkfifo(pipe.c_str(), 0600), 0);
  const std::jthread writer([&] { test::WriteFile(pipe, "0/0.jpg,sea\n1/0.jpg,land\n"); });
  EXPECT_EQ(ReadLabels(folder_.Store(), LabelSource::kCsv, pipe).classes.size(), 2);
}

TEST_F(LabelSources, AnErrorNamesThePathOrTheClass) {
  const auto expect_error = [&](const std::string& text, const std::string& cause) {
    EXPECT_THAT([&] { FromCsv(text); }, testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  };
  expect_error("0/0.jpg,sea\n0/9.jpg,land\n", "labels.csv: \"0/9.jpg\" is not a picture");
  expect_error("0/0.jpg,sea\n1/0.jpg,sea\n", "\"sea\" is its only class");
  expect_error("0/0.jpg,sea\n0/0.jpg,land\n", "\"0/0.jpg\" has two labels");
  expect_error("0/0.jpg,sea\ncaf\xE9.jpg,land\n", "CSV UTF-8");
  expect_error("0/0.jpg,sea\n,land\n", "\"land\" has no path");
}

TEST_F(LabelSources, SearchesForTheSameThingAreOneClass) {
  const auto save = [&](const char* name, int subject, int view) {
    const SearchRequest request{.query = {folder_.At(subject, 0)},
                                .relevant = {folder_.At(subject, view)},
                                .irrelevant = {folder_.At(2, 0)}};
    SaveSearch(folder_.Store(), {.name = name, .history = {{request}}});
  };
  save("a", 0, 1);
  save("b", 1, 1);
  save("c", 0, 2);
  const auto classes = ReadLabels(folder_.Store(), LabelSource::kPastSearches).classes;
  ASSERT_EQ(classes.size(), 5);
  EXPECT_EQ(classes.at(Id(0, 1)), classes.at(Id(0, 2)));
  EXPECT_NE(classes.at(Id(0, 1)), classes.at(Id(1, 1)));
}

TEST_F(LabelSources, ChosenLabelsOutliveTheirFileAndFollowAMovedPicture) {
  EXPECT_EQ(ChosenLabels(folder_.Store()).source, LabelSource::kNone);
  const Labels labels = FromCsv("0/0.jpg,sea\n1/0.jpg,land\n");
  ChooseLabels(folder_.Store(), labels);
  std::filesystem::remove(folder_.Outside("labels.csv"));
  std::filesystem::rename(folder_.PathOf(0, 0), folder_.PathOf(2, 7));
  folder_.Update();
  EXPECT_EQ(ChosenLabels(folder_.Store()).classes, labels.classes);
}

}  // namespace
}  // namespace akin
