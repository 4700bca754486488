#include "core/store/packing.h"

#include <zstd.h>

#include <memory>

#include "core/store/coarse_rows.h"
#include "core/store/damage.h"

namespace akin {
namespace {

constexpr std::size_t kMostUnpackedBytes = 1 << 24;
constexpr std::size_t kHeaderWords = 7;
constexpr std::size_t kFloatsInPlace = sizeof(Place) / sizeof(float);
static_assert(kFloatsInPlace == 5);

Bytes Compress(const Bytes& bytes) {
  thread_local const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(),
                                                                                  ZSTD_freeCCtx);
  CV_Assert(bytes.size() <= kMostUnpackedBytes);
  Bytes packed(ZSTD_compressBound(bytes.size()));
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, 1);
  // Values of two bits repeat by chance, and such matches cost more than they save.
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_hashLog, 6);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_minMatch, 7);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  packed.resize(
      ZSTD_compress2(context.get(), packed.data(), packed.size(), bytes.data(), bytes.size()));
  return packed;
}

// High bytes go before all low bytes, which compresses better.
Bytes CompressWords(std::span<const std::uint16_t> words) {
  Bytes planes(2 * words.size());
  for (std::size_t i = 0; i < words.size(); ++i) {
    planes[i] = words[i] >> 8;
    planes[words.size() + i] = words[i] & 0xFF;
  }
  return Compress(planes);
}

// As float16, rounded to 8 significant bits: finer than signatures are, and smaller to store.
void AppendFloats(std::vector<std::uint16_t>& words, const void* values, std::size_t count) {
  if (count == 0) return;
  words.resize(words.size() + count);
  const std::span added = std::span(words).last(count);
  cv::Mat halves(std::ssize(added), 1, CV_16F, added.data());
  cv::Mat(halves.size(), CV_32F, const_cast<void*>(values)).convertTo(halves, CV_16F);
  for (std::uint16_t& half : added) half = (half + 4) & ~7;
}

}  // namespace

void ExpectIntact(bool intact) {
  if (!intact) throw CollectionDamaged();
}

Bytes Decompress(std::string_view packed) {
  thread_local const std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context(ZSTD_createDCtx(),
                                                                                  ZSTD_freeDCtx);
  const std::size_t size = ZSTD_getFrameContentSize(packed.data(), packed.size());
  ExpectIntact(size <= kMostUnpackedBytes);
  Bytes bytes(size);
  ExpectIntact(
      ZSTD_decompressDCtx(context.get(), bytes.data(), size, packed.data(), packed.size()) == size);
  return bytes;
}

std::vector<std::uint16_t> DecompressWords(std::string_view packed) {
  const Bytes planes = Decompress(packed);
  std::vector<std::uint16_t> words(planes.size() / 2);
  for (std::size_t i = 0; i < words.size(); ++i) {
    words[i] = planes[i] << 8 | planes[words.size() + i];
  }
  return words;
}

void WordsToFloats(const std::uint16_t* words, float* values, std::size_t count) {
  if (count == 0) return;
  cv::Mat floats(static_cast<int>(count), 1, CV_32F, values);
  cv::Mat(floats.size(), CV_16F, const_cast<std::uint16_t*>(words)).convertTo(floats, CV_32F);
}

Bytes Pack(const FeatureSet& features) {
  const auto& [global, local, places, map, coarse] = features;
  std::vector<std::uint16_t> words;
  for (const std::ptrdiff_t size :
       std::array<std::ptrdiff_t, kHeaderWords>{global.size(), local.rows(), local.cols(),
                                                std::ssize(places), map.rows, map.cols, coarse}) {
    CV_Assert(size <= UINT16_MAX);
    words.push_back(size);
  }
  AppendFloats(words, global.data(), global.size());
  CoarseRows rounded;
  if (coarse) {
    rounded = CoarseRows::Encode(local, global);
    words.append_range(rounded.words);
  } else {
    AppendFloats(words, local.data(), local.size());
  }
  AppendFloats(words, places.data(), places.size() * kFloatsInPlace);
  for (int y = 0; y < map.rows; ++y) words.insert(words.end(), map[y], map[y] + map.cols);
  Bytes packed = CompressWords(words);
  if (coarse) packed.append_range(Compress(rounded.levels));  // With a Huffman code of their own.
  return packed;
}

Matrix RoundedAsPacked(const Matrix& values) {
  std::vector<std::uint16_t> words;
  AppendFloats(words, values.data(), values.size());
  Matrix rounded(values.rows(), values.cols());
  WordsToFloats(words.data(), rounded.data(), words.size());
  return rounded;
}

FeatureSet Unpack(std::string_view packed) {
  const std::size_t first_frame = ZSTD_findFrameCompressedSize(packed.data(), packed.size());
  ExpectIntact(first_frame <= packed.size());
  const std::vector<std::uint16_t> words = DecompressWords(packed.substr(0, first_frame));
  ExpectIntact(words.size() >= kHeaderWords);
  const auto size = [&](int position) -> std::size_t { return words[position]; };
  const std::size_t local_words = size(1) * (size(6) != 0 ? CoarseRows::kWordsInRow : size(2));
  ExpectIntact(words.size() ==
               kHeaderWords + size(0) + local_words + size(3) * kFloatsInPlace + size(4) * size(5));
  FeatureSet features{RowVector(size(0)), Matrix(size(1), size(2)), std::vector<Place>(size(3)),
                      cv::Mat1b(words[4], words[5]), words[6] != 0};
  ExpectIntact(size(6) == 0 || (size(6) == 1 && size(0) == size(2)));
  const std::uint16_t* next = words.data() + kHeaderWords;
  const auto read = [&](void* values, std::size_t count) {
    WordsToFloats(std::exchange(next, next + count), static_cast<float*>(values), count);
  };
  read(features.global.data(), size(0));
  if (features.coarse) {
    const CoarseRows rounded{{next, next + local_words}, Decompress(packed.substr(first_frame))};
    features.local = rounded.Decode(features.global);
    next += local_words;
  } else {
    read(features.local.data(), local_words);
  }
  read(features.places.data(), size(3) * kFloatsInPlace);
  std::copy_n(next, size(4) * size(5), features.region_map.data);
  return features;
}

}  // namespace akin
