// All duplicates among 25,000 and 100,000 pictures that exist only as thumbnails.

#include <fmt/core.h>

#include <ctime>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/pipeline/duplicates/check.h"
#include "core/search/duplicates/copy_search.h"
#include "core/search/duplicates/groups.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"

namespace akin::bench {
namespace {

constexpr int kEditEvery = 10;

// The mean of parts of three photos: it has their textures, and is a copy of nothing.
cv::Mat3b BlendOfPhotos(const std::vector<cv::Mat3b>& photos, int number) {
  cv::RNG random = test::SeededRandom(number);
  cv::Mat3s sum(192, 256, cv::Vec3s::all(0));
  for (int layer = 0; layer < 3; ++layer) {
    const cv::Mat3b& photo = photos[random(photos.size())];
    // Sheared and stretched, so that two uses of one photo share few keypoints.
    cv::Matx23d map = cv::getRotationMatrix2D({128, 96}, random.uniform(0.0, 360.0), 1);
    for (int i = 0; i < 4; ++i) map(i / 2, i % 2) += random.uniform(-0.3, 0.3);
    cv::Mat3b part;
    cv::warpAffine(photo, part, map, sum.size(), cv::WARP_INVERSE_MAP | cv::INTER_LINEAR,
                   cv::BORDER_REFLECT);
    cv::add(sum, part, sum, cv::noArray(), CV_16S);
  }
  cv::Mat3b blend;
  sum.convertTo(blend, CV_8U, 0.5, -50);
  return blend;
}

// Every tenth is an edit of the one before it.
cv::Mat3b PictureAmongMany(const std::vector<cv::Mat3b>& photos, int number) {
  if (number % kEditEvery != 1) return BlendOfPhotos(photos, number);
  const test::Edit& edit = test::Edits()[number / kEditEvery % test::Edits().size()];
  return test::Edited(ScaleToSide(BlendOfPhotos(photos, number - 1), 480), edit.name, number);
}

// Adds pictures, with the keypoints that indexing gives them, until there are `count`.
void FillWithBlends(Collection& collection, const std::vector<cv::Mat3b>& photos, int count) {
  constexpr int kBatch = 500;
  for (int begin = static_cast<int>(CountPictures(collection)); begin < count; begin += kBatch) {
    std::vector<Bytes> thumbnails(kBatch);
    std::vector<CopySignature> signatures(kBatch);
    ParallelFor(kBatch, [&](std::size_t i) {
      thumbnails[i] = EncodeThumbnail(PictureAmongMany(photos, begin + static_cast<int>(i)));
      signatures[i] = ComputeCopySignature(DecodeThumbnail(thumbnails[i]));
    });
    WriteTransaction transaction(collection);
    for (int i = 0; i < kBatch; ++i) {
      const std::uint64_t hash = test::SeededRandom(begin + i).state;
      const cv::Size size = signatures[i].size;
      const PictureId picture = AddPicture(collection, fmt::format("/blends/{}.jpg", begin + i), {},
                                           {.hashes = {hash, hash},
                                            .fingerprint = hash,
                                            .width = size.width,
                                            .height = size.height,
                                            .dated = true},
                                           {thumbnails[i]});
      AddContent(collection, picture, signatures[i], 0);
    }
    Execute(collection, "UPDATE directories SET offline = 1");
    transaction.Commit();
  }
}

void ReportAllDuplicates(Collection& collection, int count) {
  for (const char* sql : {"DELETE FROM content_pairs", "DELETE FROM keypoint_file",
                          "UPDATE contents SET checked = 0"}) {
    Execute(collection, sql);
  }
  Duplicates duplicates;
  const std::clock_t start = std::clock();
  const double milliseconds = MedianMilliseconds(1, [&](std::size_t) {
    CheckForDuplicates(collection, {}, {});
    duplicates = FindDuplicates(collection);
  });
  const double cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  const auto planted = std::ranges::count_if(duplicates.groups, [](const DuplicateGroup& group) {
    const auto pair = [&](int i) { return std::stoi(group.pictures[i].picture.path.stem()) / 2; };
    return group.pictures.size() == 2 && pair(0) == pair(1) && pair(0) % (kEditEvery / 2) == 0;
  });
  Report(fmt::format("All duplicates among {}", count),
         fmt::format("{:.1f} s, {:.1f} s of CPU; {} of {} planted, {} other groups",
                     milliseconds / 1000, cpu_seconds, planted, count / kEditEvery,
                     std::ssize(duplicates.groups) - planted));
  const double again =
      MedianMilliseconds(3, [&](std::size_t) { CheckForDuplicates(collection, {}, {}); });
  const double listing = MedianMilliseconds(3, [&](std::size_t) { FindDuplicates(collection); });
  const double loading = MedianMilliseconds(3, [&](std::size_t) { CopyGraph{collection}; });
  Report("Checking with nothing new; listing the groups; loading the stacks",
         fmt::format("{:.0f} ms; {:.0f} ms; {:.0f} ms", again, listing, loading));
}

}  // namespace

void MeasureManyDuplicates(Workshop& workshop) {
  std::vector<cv::Mat3b> photos(workshop.PhotoFiles().size());
  for (std::size_t i = 0; i < photos.size(); ++i) photos[i] = workshop.Photo(i);
  Collection collection(workshop / "blends.akin", Collection::Open::kOrCreate);
  for (const int count : {25'000, 100'000}) {
    if (std::cmp_greater(CountPictures(collection), count)) continue;
    FillWithBlends(collection, photos, count);
    ReportAllDuplicates(collection, count);
  }
  std::vector<SearchRequest> requests(21);
  for (int i = 0; i < std::ssize(requests); ++i) {
    requests[i].query = {
        {.thumbnail = EncodeThumbnail(test::Edited(BlendOfPhotos(photos, 2 * i), "half"))}};
  }
  const double verifying = MedianMilliseconds(
      requests.size(), [&](std::size_t i) { CopySearch(collection).CopiesOfQuery(requests[i]); });
  Report("Verifying a pasted example among them, with opening the index",
         fmt::format("{:.0f} ms", verifying));
}

}  // namespace akin::bench
