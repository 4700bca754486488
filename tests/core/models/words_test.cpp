#include <gmock/gmock.h>

#include "core/base/matrix.h"
#include "core/features/description.h"
#include "core/image/decoder.h"
#include "core/models/embedding.h"
#include "core/models/tokens.h"
#include "tests/core/models/disc_on_ramps.h"
#include "tests/support/test_model.h"

namespace akin {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

TEST(CanonicalText, DropsCasePunctuationAndExtraSpace) {
  EXPECT_EQ(CanonicalText("  Crème  BRÛLÉE\tat 5 o'clock ! "), "crème brûlée at 5 oclock");
  EXPECT_EQ(CanonicalText("a\u00a0b\r\n"), "a b");
  EXPECT_EQ(CanonicalText("a\xff"), "a\ufffd");
  EXPECT_EQ(CanonicalText(" ?! "), "");
  EXPECT_EQ(CanonicalText({}), "");
}

TEST(EmbedWords, SaysHowToGetTheModel) {
  const test::ScratchDataFolder empty;
  EXPECT_THAT([] { EmbedWords("a cat"); }, ThrowsMessage<Error>(HasSubstr("model install words")));
}

// The numbers that these tests expect are those of transformers 5.17, in float32.
class WordsTest : public testing::Test {
 protected:
  void SetUp() override {
    AKIN_NEEDS_WORDS_MODEL();
    data_.LinkModel(kWordsModel);
  }

  static TextTokens Padded(const std::vector<int>& pieces) {
    TextTokens tokens;
    tokens.fill(1);
    std::ranges::copy(pieces, tokens.begin());
    return tokens;
  }

  // The tolerance allows for bfloat16.
  static void ExpectEvery48th(const std::vector<float>& values,
                              const std::vector<float>& expected) {
    ASSERT_EQ(values.size(), kWordsSize);
    for (std::size_t i = 0; i < expected.size(); ++i)
      EXPECT_NEAR(values[48 * i], expected[i], 0.06);
  }

  test::ScratchDataFolder data_;
};

TEST_F(WordsTest, TokensAreThePublishers) {
  EXPECT_EQ(Tokenise("A red bus, in the snow!"), Padded({262, 266, 1226, 2498, 268, 260, 2468}));
  EXPECT_EQ(Tokenise("black-and-white dog 犬"), Padded({988, 562, 9832, 1571, 262, 234, 141, 175}));
  EXPECT_EQ(
      Tokenise("  Crème  BRÛLÉE\tat 5 o'clock"),
      Padded({7142, 8593, 1268, 262, 402, 331, 198, 190, 17217, 288, 289, 527, 262, 298, 12348}));
}

TEST_F(WordsTest, ALongTextIsCutAndStillEnds) {
  std::string text;
  for (int i = 0; i < 1000; ++i) text += "red ";
  EXPECT_EQ(Tokenise(text), Padded(std::vector(siglip::kTextLength - 1, 1226)));
}

TEST_F(WordsTest, RefusesATextWithNothingToRead) {
  for (const char* text : {"", " \n", "?!", "犬"}) {
    EXPECT_THAT([&] { EmbedWords(text); }, ThrowsMessage<Error>(HasSubstr("no words"))) << text;
  }
}

TEST_F(WordsTest, BothTowersAgreeWithThePublishersImplementation) {
  ExpectEvery48th(
      InstalledNetwork(Tower::kSiglipText).Run(Tokenise("a red bus in the snow").data()),
      {0.03, -0.52, 0.58, 0.28, 0.34, 0.21, 0.41, 0.81, -0.39, -0.02, -0.4, 0.29, 0.43, -0.27, 0.47,
       -0.07});
  ExpectEvery48th(
      InstalledNetwork(Tower::kSiglipImage).Run(test::DiscOnRamps(siglip::kInputSide).data),
      {0.38, -0.02, -0.5, 1.04, -0.46, -0.17, 0.39, 0.01, -0.36, -0.27, -0.07, -0.37, -0.13, -0.94,
       -0.1, -0.14});
}

TEST_F(WordsTest, EachTextIsNearestToItsPicture) {
  const std::vector<std::pair<std::string, std::string>> pairs = {
      {"a banana", "food/fruit/banana.png"},
      {"a frog", "animals/amphibians/frog.png"},
      {"Penguin!", "animals/birds/penguin.png"}};
  Matrix texts(pairs.size(), kWordsSize);
  Matrix pictures(pairs.size(), kWordsSize);
  Decoder decoder;
  for (int i = 0; const auto& [words, file] : pairs) {
    Description description = Describe(decoder.Thumbnail(test::SamplePictures() / file));
    AddLearned(description, WordsFamily());
    pictures.row(i) = AsRow(description.values[WordsFamily()]);
    texts.row(i++) = AsRow(EmbedWords(words));
  }
  const Matrix likeness = DotProducts(texts, pictures);
  for (int i = 0; i < likeness.rows(); ++i) {
    EXPECT_EQ(likeness.row(i).maxCoeff(), likeness(i, i)) << likeness;
    EXPECT_NEAR(texts.row(i).norm(), 1, 1e-5);
    EXPECT_NEAR(pictures.row(i).norm(), 1, 1e-5);
  }
  EXPECT_EQ(EmbedWords("penguin"), EmbedWords("Penguin!"));
}

}  // namespace
}  // namespace akin
