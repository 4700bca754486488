#include <gmock/gmock.h>

#include <map>
#include <opencv2/core.hpp>

#include "core/image/decoder.h"
#include "core/image/segmentation/region_map.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"
#include "tests/support/cli.h"
#include "tests/support/pictures.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

class SegmentCommand : public testing::Test {
 protected:
  void SetUp() override { test::WriteJpeg(photo_, test::SyntheticPicture(3, {700, 450})); }

  test::CliResult Segment(std::vector<std::string> arguments) const {
    arguments.insert(arguments.begin(), {"segment", "--json", "--collection", collection_});
    return test::RunCli(arguments);
  }

  void ExpectRefusal(const std::vector<std::string>& arguments, const std::string& cause) const {
    const test::CliResult result = Segment(arguments);
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, testing::HasSubstr(cause));
  }

  static cv::Mat3b Pixels(const fs::path& file) { return Decoder().Decode(file, 10'000).pixels; }

  test::ScratchFolder folder_;
  fs::path collection_ = folder_ / "c.akin";
  fs::path photo_ = folder_ / "pictures/photo.jpg";
  fs::path labels_ = folder_ / "labels.png";
};

TEST_F(SegmentCommand, WritesTheRegionsThatIndexingStoresAtThePicturesSize) {
  const fs::path overlay = folder_ / "overlay.png";
  const nlohmann::json answer = Segment({photo_, "--labels", labels_, "--overlay", overlay}).Json();
  EXPECT_FALSE(fs::exists(collection_));
  test::CliJson(collection_, {"index", photo_.parent_path()});
  const Collection collection(collection_);
  const FeatureSet stored = LoadRegions(collection, FindPicture(collection, photo_).value());

  EXPECT_EQ(answer.at("width"), 700);
  EXPECT_EQ(answer.at("height"), 450);
  ASSERT_EQ(answer.at("regions").size(), stored.places.size());
  EXPECT_GT(stored.places.size(), 3U);
  cv::Mat1b labels;
  cv::extractChannel(Pixels(labels_), labels, 0);
  EXPECT_EQ(cv::norm(labels, ScaleRegionMap(stored.region_map, {700, 450})), 0);
  for (const nlohmann::json& region : answer.at("regions")) {
    const double area = cv::countNonZero(labels == region.at("label").get<int>());
    EXPECT_NEAR(region.at("area"), area / labels.total(), 0.005);
  }
  EXPECT_EQ(cv::norm(Pixels(overlay), OutlineRegions(Pixels(photo_), stored.region_map)), 0);
}

TEST_F(SegmentCommand, TakesTheSmallestAndThinnestPictures) {
  for (const cv::Size size : {cv::Size(1, 1), {1, 5000}}) {
    test::WriteJpeg(photo_, cv::Mat3b(size, cv::Vec3b::all(90)));
    EXPECT_EQ(Segment({photo_, "--labels", labels_}).Json().at("regions").size(), 1U);
    EXPECT_EQ(Pixels(labels_).size(), size);
  }
}

TEST_F(SegmentCommand, ReplacesOnlyEmptyFilesAndItsOwnUnindexedOutput) {
  const fs::path other = folder_ / "other.png";
  fs::copy_file(test::SamplePictures() / "food/fruit/banana.png", other);
  fs::create_symlink(photo_, folder_ / "link.png");
  test::WriteFile(labels_, "");
  const fs::path indexed = folder_ / "pictures/overlay.png";
  for (int run = 0; run < 2; ++run) {
    ASSERT_EQ(Segment({photo_, "--labels", labels_, "--overlay", indexed}).status, 0);
  }
  test::CliJson(collection_, {"index", photo_.parent_path()});
  std::map<fs::path, std::string> before;
  for (const fs::path& file : {photo_, other, labels_, indexed})
    before[file] = test::ReadFile(file);

  ExpectRefusal({photo_, "--labels", photo_}, "also an input");
  ExpectRefusal({photo_, "--overlay", folder_ / "link.png"}, "also an input");
  ExpectRefusal({labels_, "--overlay", labels_}, "also an input");
  ExpectRefusal({photo_, "--overlay", labels_, "--truth", labels_}, "also an input");
  ExpectRefusal({photo_, "--labels", other}, "did not write it");
  ExpectRefusal({photo_, "--labels", indexed}, "picture of the collection");
  ExpectRefusal({photo_, "--labels", folder_.Path()}, "not an ordinary file");
  EXPECT_EQ(Segment({photo_, "--labels", labels_, "--overlay", labels_}).status, 2);
  for (const auto& [file, content] : before) EXPECT_TRUE(test::ReadFile(file) == content) << file;
}

TEST_F(SegmentCommand, NamesWhatCannotBeReadOrWritten) {
  ExpectRefusal({folder_ / "missing.jpg"}, "missing.jpg");
  ExpectRefusal({photo_, "--labels", folder_ / "no/labels.png"}, "No such file");
  ExpectRefusal({photo_, "--truth", photo_}, "Not a PNG");
  ExpectRefusal({photo_, "--truth", test::SamplePictures() / "food/fruit/banana.png"}, "700x450");
}

TEST_F(SegmentCommand, AgreesFullyWithItsOwnLabels) {
  Segment({photo_, "--labels", labels_});
  const nlohmann::json answer = Segment({photo_, "--truth", labels_, labels_}).Json();
  EXPECT_EQ(answer.at("rand_index"), 1);
  EXPECT_NEAR(answer.at("variation_of_information"), 0, 1e-9);
}

TEST_F(SegmentCommand, AgreesWithPeopleAsWellAsTheAuthorsProgram) {
  const fs::path set = test::DataSet("bsds-val");
  if (!fs::exists(set)) GTEST_SKIP() << "Needs " << set;
  std::map<std::string, std::vector<std::string>> truths;
  for (const fs::directory_entry& file : fs::directory_iterator(set / "truth")) {
    const std::string name = file.path().stem();
    truths[name.substr(0, name.find('_'))].push_back(file.path());
  }
  ASSERT_EQ(truths.size(), 100U);
  double rand_index = 0;
  double variation = 0;
  for (auto& [name, arguments] : truths) {
    arguments.insert(arguments.begin(), {set / "images" / (name + ".jpg"), "--truth"});
    const nlohmann::json answer = Segment(arguments).Json();
    rand_index += answer.at("rand_index").get<double>() / 100;
    variation += answer.at("variation_of_information").get<double>() / 100;
  }
  std::cout << "Rand index " << rand_index << ", variation of information " << variation << '\n';
  EXPECT_GE(rand_index, 0.765);
  EXPECT_LE(variation, 2.46);
}

}  // namespace
}  // namespace akin
