#pragma once

#include "app/decoder/input.h"

namespace akin::decoder {

enum class Format {
  kJpeg,
  kPng,
  kWebp,
  kTiff,
  kGif,
  kBmp,
  kPsd,
  kHeif,
  kJpegXl,
  kJpeg2000,
  kPnm,
  kRaw
};

// By content. Throws for any other file, so that only these formats are ever handed to a library.
Format Sniff(const Input& input);

}  // namespace akin::decoder
