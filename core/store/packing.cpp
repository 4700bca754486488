#include "core/store/packing.h"

#include <fmt/core.h>
#include <xxhash.h>
#include <zstd.h>

#include <memory>
#include <opencv2/core.hpp>
#include <span>

#include "core/features/families.h"

namespace akin {
namespace {

constexpr std::size_t kRegionLength = 1 + kRegionFeatureCount;
constexpr std::size_t kMostUnpackedBytes = 1 << 24;

void ExpectIntact(bool intact) {
  if (!intact) throw Error("The collection is damaged: a picture's features cannot be read.");
}

Bytes Compress(std::span<const std::uint8_t> bytes) {
  Bytes packed(ZSTD_compressBound(bytes.size()));
  packed.resize(ZSTD_compress(packed.data(), packed.size(), bytes.data(), bytes.size(), 1));
  return packed;
}

Bytes Decompress(std::string_view packed) {
  const std::size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  ExpectIntact(size <= kMostUnpackedBytes);
  Bytes bytes(size);
  ExpectIntact(ZSTD_decompress(bytes.data(), size, packed.data(), packed.size()) == size);
  return bytes;
}

}  // namespace

// Each list is its length and its float16 values. These are rounded to 8 significant bits, which is
// finer than signatures are and compresses better. High bytes go before all low bytes.
Bytes PackValues(const ValueLists& lists) {
  std::vector<std::uint16_t> words;
  for (const std::vector<float>& list : lists) {
    CV_Assert(list.size() <= UINT16_MAX);
    words.push_back(list.size());
    if (list.empty()) continue;
    words.resize(words.size() + list.size());
    cv::Mat halves(std::ssize(list), 1, CV_16F, &words[words.size() - list.size()]);
    cv::Mat(list).convertTo(halves, CV_16F);
    for (std::uint16_t& half : std::span(words).last(list.size())) half = (half + 4) & ~7;
  }
  Bytes planes(2 * words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    planes[i] = words[i] >> 8;
    planes[words.size() + i] = words[i] & 0xFF;
  }
  return Compress(planes);
}

ValueLists UnpackValues(std::string_view packed) {
  const Bytes planes = Decompress(packed);
  std::vector<std::uint16_t> words(planes.size() / 2);
  for (std::size_t i = 0; i < words.size(); ++i)
    words[i] = planes[i] << 8 | planes[words.size() + i];
  ValueLists lists;
  for (std::size_t next = 0; next < words.size(); next += lists.back().size()) {
    std::vector<float>& list = lists.emplace_back(words[next++]);
    ExpectIntact(next + list.size() <= words.size());
    if (list.empty()) continue;
    cv::Mat floats(list);
    cv::Mat(floats.size(), CV_16F, &words[next]).convertTo(floats, CV_32F);
  }
  return lists;
}

PackedDescription Pack(const Description& description) {
  ValueLists lists(1);
  for (const Region& region : description.regions) {
    lists[0].push_back(region.saliency);
    lists[0].insert(lists[0].end(), region.features.begin(), region.features.end());
  }
  for (FamilyIndex family = 0; family < Families().size(); ++family) {
    if (Families()[family].source == Source::kPixels)
      lists.push_back(description.values.at(family));
  }
  const cv::Mat1b map = description.region_map.clone();  // Its rows then follow without gaps.
  return {description.thumbnail, map.cols, Compress({map.data, map.total()}), PackValues(lists)};
}

Description Unpack(int map_width, std::string_view region_map, std::string_view features) {
  Description description;
  const Bytes map = Decompress(region_map);
  ExpectIntact(map_width > 0 && !map.empty() && map.size() % map_width == 0);
  description.region_map = cv::Mat(map, true).reshape(1, std::ssize(map) / map_width);

  ValueLists lists = UnpackValues(features);
  ExpectIntact(!lists.empty());
  for (std::span rest(lists[0]); rest.size() >= kRegionLength; rest = rest.subspan(kRegionLength)) {
    Region& region = description.regions.emplace_back();
    region.saliency = rest[0];
    std::ranges::copy(rest.subspan(1, kRegionFeatureCount), region.features.begin());
  }
  std::size_t next = 1;
  for (const Family& family : Families()) {
    std::vector<float>& values = description.values.emplace_back();
    if (family.source != Source::kPixels) continue;
    ExpectIntact(next < lists.size());
    values = std::move(lists[next++]);
  }
  return description;
}

std::int64_t CurrentRecipe() {
  static const std::int64_t recipe = [] {
    std::string text = fmt::format("regions:{}", kRegionsVersion);
    for (const Family& family : Families()) {
      if (family.source == Source::kPixels)
        text += fmt::format(" {}:{}", family.key, family.version);
    }
    return XXH3_64bits(text.data(), text.size()) & INT32_MAX;
  }();
  return recipe;
}

}  // namespace akin
