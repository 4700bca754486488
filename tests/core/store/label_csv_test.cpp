#include "core/store/label_csv.h"

#include <gmock/gmock.h>

#include <random>

#include "core/base/types.h"

namespace akin {
namespace {

TEST(LabelCsv, ReadsTheSameAsSpreadsheetsSaveIt) {
  const std::vector<LabelRow> expected = {{"a/1.jpg", "sea"}, {"b c/2.PNG", "café"}};
  for (const std::string_view text : {
           "a/1.jpg,sea\nb c/2.PNG,café",
           "\xEF\xBB\xBFpath;label\r\na/1.jpg;sea\r\nb c/2.PNG;café\r\n",
           "a/1.jpg\tsea\rb c/2.PNG\tcafé\r",
           "sep=;\nMy pictures;;\n;;\nFile;Kind;\na/1.jpg;sea;\n;;\n\nb c/2.PNG;café;\n",
           "\"a/1.jpg\",\"sea\"\n b c/2.PNG , café \n",
           "label,path\nsea,a/1.jpg\ncafé,b c/2.PNG\n",
           ",path,stars,Label\n0,a/1.jpg,5,sea\n1,b c/2.PNG,3,café\n",
           "path,label\na/1.jpg,sea\npath,label\nb c/2.PNG,café\n",
       }) {
    EXPECT_EQ(ParseLabelCsv(text), expected) << text;
  }
}

TEST(LabelCsv, KeepsSeparatorsAndQuotesInsideNames) {
  const std::vector<LabelRow> expected = {{"a, b/1.jpg", "x;y"}, {"5\" disk.jpg", ""}};
  EXPECT_EQ(ParseLabelCsv("\"a, b/1.jpg\",x;y\n\"5\"\" disk.jpg\",\n"), expected);
  EXPECT_EQ(ParseLabelCsv("a, b/1.jpg;\"x;y\"\n5\" disk.jpg;\n"), expected);
}

TEST(LabelCsv, NamesWhatIsWrong) {
  using namespace std::string_view_literals;
  for (const auto& [text, cause] : {std::pair{""sv, "No row"},
                                    {"1.jpg\n2.jpg\n", "No row"},
                                    {"1.jpg,\"sea\n2.jpg,land\n", "never closed"},
                                    {"1.jpg,sea,5\n", "\"1.jpg\" has more"},
                                    {"\xFF\xFEp\0a\0"sv, "UTF-8"}}) {
    const std::string_view csv = text;
    EXPECT_THAT([&] { ParseLabelCsv(csv); },
                testing::ThrowsMessage<Error>(testing::HasSubstr(cause)));
  }
}

TEST(LabelCsv, AnyTextGivesRowsOrAClearError) {
  const std::vector<std::string> pieces = {",",  ";", "\t",    "\n",    "\r",
                                           "\"", " ", "a.jpg", "label", "x"};
  std::seed_seq seed{1};
  std::mt19937 random(seed);
  int read = 0;
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text;
    while (random() % 16 != 0) text += pieces[random() % pieces.size()];
    try {
      ASSERT_FALSE(ParseLabelCsv(text).empty()) << text;
      ++read;
    } catch (const Error& error) {
      ASSERT_STRNE(error.what(), "");
    }
  }
  EXPECT_GT(read, 100);
}

}  // namespace
}  // namespace akin
