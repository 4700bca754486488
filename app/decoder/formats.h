#pragma once

#include <optional>
#include <string_view>

#include "app/decoder/input.h"
#include "app/decoder/task.h"

namespace akin::decoder {

enum class Format { kJpeg, kPng, kWebp, kTiff, kGif, kBmp, kHeif, kJpegXl, kJpeg2000, kPnm, kRaw };

// By content. Only these formats are ever handed to a library.
Picture Decode(const Input& input, const Task& task);

// `adobe_rgb` says what the colours are where the JPEG itself does not.
Picture DecodeJpeg(std::FILE* stream, const Task& task, bool adobe_rgb = false);
Picture DecodeWithVips(const Input& input, Format format, const Task& task);

// From its preview, where it has a usable one. Nothing if it is not a camera's RAW file.
std::optional<Picture> DecodeRaw(const Input& input, const Task& task);

}  // namespace akin::decoder
