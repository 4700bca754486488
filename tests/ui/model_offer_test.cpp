#include <QSlider>

#include "tests/support/loopback_server.h"
#include "tests/support/test_model.h"
#include "tests/ui/window_test.h"

namespace akin::test {

TEST_F(WindowTest, OffersTheModelOnceAndFetchesNothingWithoutConsent) {
  const ScratchDataFolder data;
  const LoopbackServer mirror([](const auto&) { return HttpDocument("not the weights"); });
  Open();
  ASSERT_SOON(Says("88.2 MB from huggingface.co") && Says("Apache-2.0"));
  Click("Dismiss");
  Open();
  Settle();
  EXPECT_FALSE(Says("huggingface.co"));
  EXPECT_TRUE(mirror.Requests().empty());

  Choose({"Collection", "Image Models"});
  Click("Download");
  ASSERT_SOON(Says("The model was not installed"));
  EXPECT_FALSE(mirror.Requests().empty());
  EXPECT_FALSE(ModelInstalled(DefaultModel()));
  Close();
}

TEST_F(WindowTest, InstallsTheModelFromAFolderAndSearchesWithIt) {
  AKIN_NEEDS_MODEL();
  const ScratchDataFolder data;
  OpenOnSubjects();
  Click("From a Folder");
  AnswerFileDialog(TestModelFile().parent_path());
  Settle();
  ASSERT_TRUE(ModelInstalled(DefaultModel())) << Words();
  Press("F4");
  EXPECT_GT(The<QSlider>("Weight of Subject").value(), 0);
  Close();
}

TEST_F(WindowTest, WordsOfferTheirModelAndFetchNothing) {
  const ScratchDataFolder data;
  const LoopbackServer mirror([](const auto&) { return HttpDocument(""); });
  OpenOnSubjects();
  Press("Ctrl+K");
  Type("never mind");
  Press("Esc");
  EXPECT_TRUE(Grid().hasFocus());
  Press("Ctrl+K");
  Type("sunny day");
  Press("Return");
  Settle();
  EXPECT_TRUE(Says("SigLIP 2 base by Google is 1.5 GB"));
  EXPECT_THAT(Grid().List().EmptyText().toStdString(), testing::StartsWith("Words need a model"));
  EXPECT_FALSE(Says("DINOv2"));
  FindSimilarTo("discs1");
  EXPECT_FALSE(Says("SigLIP"));
  Press("Ctrl+Z");
  EXPECT_TRUE(Says("SigLIP"));
  EXPECT_TRUE(mirror.Requests().empty());
  Close();
}

TEST_F(WindowTest, WordsStartASearchThatMarksRefine) {
  AKIN_NEEDS_WORDS_MODEL();
  const ScratchDataFolder data;
  for (int n = 1; n <= 3; ++n) {
    WritePng(photos_ / ("discs" + std::to_string(n) + ".png"), DrawSubject(Subject::kDiscs, n));
    WritePng(photos_ / ("stripes" + std::to_string(n) + ".png"), DrawSubject(Subject::kStripes, n));
  }
  Open({photos_});
  Settle();

  // The words are asked before the model has read a picture, and get their results by themselves.
  data.LinkModel(ModelForWords());
  Press("/");
  Type("blue vertical stripes");
  Press("Return");
  Settle();
  ASSERT_TRUE(Says("No pictures have been read for words")) << Words();
  Press("W, F5");
  ASSERT_SOON(!Shown().empty());
  Settle();
  Press("R");  // The first results may be of a few pictures only.
  Settle();
  ASSERT_EQ(Shown().size(), 6);
  EXPECT_THAT(Shown()[0], testing::StartsWith("stripes"));
  Press("W");
  ASSERT_SOON(Says("The outlined parts counted most"));
  Press("Y, R");
  Settle();
  EXPECT_EQ(Shown().size(), 5);
  EXPECT_THAT(Shown()[0], testing::StartsWith("stripes"));
  Close();
}

}  // namespace akin::test
