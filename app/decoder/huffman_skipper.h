#pragma once

#include <cstdio>
#include <memory>

// Needs <cstdio> first.
#include <jpeglib.h>

namespace akin::decoder {

// At an eighth of its size, a JPEG's block becomes one pixel, its mean. libjpeg then spends nearly
// all its time reading the other 63 coefficients, only to drop them. This stands in for its Huffman
// decoder and passes over several of those with each look-up. The pixels are exactly the same.
class HuffmanSkipper {
 public:
  // Thrown for a stream that breaks any rule. libjpeg's own decoder makes the best of such files.
  struct Irregular {};

  // After jpeg_read_header, and once the scale is set.
  static bool Suits(jpeg_decompress_struct& reader);

  // After jpeg_start_decompress. It holds a copy of the stream, and must outlive the reading.
  explicit HuffmanSkipper(jpeg_decompress_struct& reader);

 private:
  std::shared_ptr<void> scan_;
};

}  // namespace akin::decoder
