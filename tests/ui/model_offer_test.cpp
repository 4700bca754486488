#include <QSlider>

#include "tests/support/loopback_server.h"
#include "tests/support/test_model.h"
#include "tests/ui/window_test.h"

namespace akin::test {

TEST_F(WindowTest, OffersTheModelOnceAndFetchesNothingWithoutConsent) {
  AKIN_NEEDS_RUNTIME();
  const ScratchDataFolder data;
  const LoopbackServer mirror([](const auto&) { return HttpDocument("not the weights"); });
  Open();
  ASSERT_SOON(Says("88.2 MB from huggingface.co") && Says("Apache-2.0"));
  Click("Dismiss");
  Open();
  Settle();
  EXPECT_FALSE(Says("huggingface.co"));
  EXPECT_TRUE(mirror.Requests().empty());

  Choose({"Collection", "Image Model"});
  Click("Download");
  ASSERT_SOON(Says("The image model was not installed"));
  EXPECT_FALSE(mirror.Requests().empty());
  EXPECT_FALSE(ModelInstalled());
  Close();
}

TEST_F(WindowTest, InstallsTheModelFromAFolderAndSearchesWithIt) {
  AKIN_NEEDS_MODEL();
  const ScratchDataFolder data;
  OpenOnSubjects();
  Click("From a Folder");
  AnswerFileDialog(TestModelFile().parent_path());
  ASSERT_SOON(ModelInstalled());
  EXPECT_GT(The<QSlider>("Weight of Subject").value(), 0);
  Close();
}

}  // namespace akin::test
