#include <gmock/gmock.h>

#include "core/base/parallel.h"
#include "core/models/siglip_text_centre.h"
#include "core/models/tokeniser.h"
#include "core/pipeline/update.h"
#include "core/search/searcher.h"
#include "tests/support/indexed_folder.h"
#include "tests/support/pictures.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(CanonicalText, DropsCaseAndExtraSpaceAndComposesAccents) {
  EXPECT_EQ(CanonicalText("  Cre\u0300me  BRÛLÉE\tat 5 o'clock "), "crème brûlée at 5 o'clock");
  EXPECT_EQ(CanonicalText("a\u00a0b\r\n"), "a b");
  EXPECT_EQ(CanonicalText("a\xff"), "a\ufffd");
  EXPECT_EQ(CanonicalText({}), "");
}

TEST(Words, SayHowToGetTheModelOrItsSuccessor) {
  const test::ScratchDataFolder empty;
  const test::IndexedFolder folder(1, 2);
  const auto search = [&] { Searcher(folder.File()).Search({.query = {{.words = "a cat"}}}); };
  EXPECT_THAT(search, ThrowsMessage<Error>(HasSubstr("model install words")));
  const auto old =
      ModelFile(ModelForWords()).parent_path().replace_filename("siglip-base-patch16-224");
  test::WriteFile(old / kWeightsName, "");
  EXPECT_THAT(search, ThrowsMessage<Error>(HasSubstr("the new words model")));
  RemoveModel(ModelForWords());
  EXPECT_FALSE(std::filesystem::exists(old));
}

class WordsTest : public testing::Test {
 protected:
  void SetUp() override {
    AKIN_NEEDS_WORDS_MODEL();
    data_.LinkModel(ModelForWords());
  }

  test::ScratchDataFolder data_;
};

// The numbers are those of transformers.
TEST_F(WordsTest, TokensAreThePublishersAndALongTextStillEnds) {
  const Tokeniser tokeniser(ModelForWords(), ModelForWords().parts.front(), {10, 1, 0});
  EXPECT_THAT(tokeniser.Encode("A red bus, in the snow!"),
              ElementsAre(235250, 3118, 1986, 235269, 575, 573, 8529, 235341, 1, 0));
  EXPECT_THAT(tokeniser.Encode("black-and-white dog 犬"),
              ElementsAre(6944, 235290, 639, 235290, 7384, 5929, 67184, 1, 0, 0));
  EXPECT_EQ(tokeniser.Encode("one two three four five six seven eight nine ten eleven").back(), 1);
  for (const char* text : {"", " \n", "?!"}) {
    EXPECT_THAT([&] { tokeniser.Encode(text); }, ThrowsMessage<Error>(HasSubstr("no words")))
        << text;
  }
}

TEST_F(WordsTest, FindTheirPictureInSeveralLanguages) {
  test::IndexedFolder folder(0, 0);
  for (const char* file :
       {"food/fruit/banana.png", "animals/amphibians/frog.png", "animals/birds/penguin.png"}) {
    std::filesystem::copy(test::SamplePictures() / file, folder.Folder());
  }
  folder.Update();
  const Searcher searcher(folder.File());
  for (const auto& [words, name] :
       {std::pair{"a banana", "banana"}, {"Frosch", "frog"}, {"Пингвин!", "penguin"}}) {
    EXPECT_EQ(
        folder.PathOf(searcher.Search({.query = {{.words = words}}}).hits.at(0).picture).stem(),
        name);
  }
}

TEST_F(WordsTest, TheStoredMeanOfEmptyPromptsIsTheModelsOwn) {
  RowVector sum = RowVector::Zero(siglip::kMeanOfPrompts.size());
  for (const std::string_view prompt : siglip::kEmptyPrompts) {
    sum += Extractors()[ModelForWords().Family()].embed_text(prompt);
  }
  const auto stored = Eigen::RowVectorXi::Map(siglip::kMeanOfPrompts.data(), sum.size());
  EXPECT_LT((sum / siglip::kEmptyPrompts.size() - stored.cast<float>() / 1000).norm(), 0.05);
}

TEST_F(WordsTest, SayWhenNothingFitsAndAvoidWhatIsNegated) {
  test::IndexedFolder folder(0, 0);
  for (const char* file : {"food/fruit/banana.png", "food/fruit/lemon.png",
                           "animals/amphibians/frog.png", "animals/birds/penguin.png"}) {
    std::filesystem::copy(test::SamplePictures() / file, folder.Folder());
  }
  folder.Update();
  const Searcher searcher(folder.File());
  EXPECT_EQ(searcher.Search({.query = {{.words = "a frog"}}}).likely_matches, 1);
  EXPECT_EQ(searcher.Search({.query = {{.words = "a submarine"}}}).likely_matches, 0);
  for (const auto& [avoided, left] : {std::pair{"a banana", "lemon"}, {"a lemon", "banana"}}) {
    const SearchResult result =
        searcher.Search({.query = {{.words = "fruit"}, {.words = avoided, .negated = true}}});
    EXPECT_EQ(folder.PathOf(result.hits.at(0).picture).stem(), left);
  }
}

TEST_F(WordsTest, SearchWhatIsReadyAndSayHowMuchThatIs) {
  SetThreadCount(1);
  test::IndexedFolder folder(0, 0);
  folder.Write(0, 4, 5);
  std::stop_source stop;
  folder.Update({stop.get_token(), [&](const Progress& progress) {
                   if (progress.stage != Stage::kEmbedding) return;
                   EXPECT_EQ(progress.models, ModelForWords().title);
                   if (progress.done == 16) stop.request_stop();
                 }});
  SetThreadCount(0);
  const Searcher searcher(folder.File());
  const SearchResult result = searcher.Search({.query = {{.words = "shapes"}}});
  EXPECT_EQ(searcher.Size(), 20);
  EXPECT_EQ(searcher.SizeForWords(), 16);
  EXPECT_EQ(result.searched, 16);
  EXPECT_EQ(result.hits.size(), 16);
}

}  // namespace
}  // namespace akin
