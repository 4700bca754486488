#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/support/cli.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

TEST(DuplicatesCommand, ListsGroupsAndSearchNamesTheOriginal) {
  const test::ScratchFolder scratch;
  const std::filesystem::path folder = std::filesystem::canonical(scratch.Path()) / "pictures";
  const std::filesystem::path collection = scratch / "test.akin";
  const std::string original = folder / "a.jpg";
  const std::string small = folder / "mail/a.jpg";
  const cv::Mat3b photo = test::PhotoLikePicture(1);
  test::WriteJpeg(original, photo);
  test::WriteJpeg(small, test::Edited(photo, "smaller"));
  test::WriteJpeg(folder / "b.jpg", test::PhotoLikePicture(2));
  test::CliJson(collection, {"index", folder});

  const nlohmann::json found = test::CliJson(collection, {"duplicates"});
  const nlohmann::json group = {{"kind", "copy"},
                                {"paths", {original, small}},
                                {"keep", original},
                                {"reason", "It has the most pixels."},
                                {"differences", nlohmann::json::parse(R"([[], ["smaller"]])")},
                                {"bytes", std::filesystem::file_size(small)}};
  EXPECT_EQ(found["groups"], nlohmann::json::array({group}));
  EXPECT_TRUE(
      test::CliJson(collection, {"duplicates", "--folder", folder / "mail"})["groups"].empty());

  const std::string example = folder.parent_path() / "turned.jpg";
  test::WriteJpeg(example, test::Edited(photo, "turned"));
  const nlohmann::json results = test::CliJson(collection, {"search", example})["results"];
  EXPECT_EQ(results[0]["path"], original);
  EXPECT_EQ(results[0]["copy_of"], example);
  EXPECT_EQ(results[0]["differences"], nlohmann::json::array({"turned"}));
  EXPECT_EQ(results[1]["path"], small);
  EXPECT_FALSE(results[2].contains("copy_of"));
}

}  // namespace
}  // namespace akin
