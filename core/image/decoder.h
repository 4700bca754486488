#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <opencv2/core/mat.hpp>
#include <optional>
#include <stop_token>
#include <string>

#include "core/base/types.h"
#include "core/image/file_hashes.h"
#include "core/image/metadata.h"

namespace akin {

struct DecodedPicture {
  cv::Mat3b pixels;  // Upright sRGB, laid on white where transparent, or on grey if it is white.
  cv::Size size;     // The original's, upright.
  Metadata metadata;
  FileHashes hashes;
};

// One file could not be decoded. what() names the file and the reason.
class DecodeError : public Error {
 public:
  enum class Kind {
    kBadFile,      // It will fail again until it changes.
    kNotAPicture,  // Neither its name nor its content is that of a picture.
    kReadError,    // Its drive failed, or it may not be read. It may work later.
  };

  DecodeError(const std::filesystem::path& file, Kind cause, const std::string& why)
      : Error(file.string() + ": " + why), kind(cause), reason(why) {}

  Kind kind;
  std::string reason;
};

struct DecoderOptions {
  std::filesystem::path program;  // The worker. Empty: akin-decoder, near the running program.
  std::chrono::milliseconds patience = std::chrono::minutes(2);  // For one file, or one folder.
};

class Worker;

// Reads picture files in a worker process, which is started when needed, so that a crash or a hang
// costs one file. Keep one for many files, and use it from one thread at a time. Decoders wait for
// each other where together they would need too much memory.
class Decoder {
 public:
  explicit Decoder(DecoderOptions options = {});
  Decoder(Decoder&&) noexcept;
  Decoder& operator=(Decoder&&) noexcept;
  ~Decoder();

  // Shrinks to fit `longest_side`, and never enlarges. Throws DecodeError or Cancelled, and Error
  // if the worker cannot be started.
  DecodedPicture Decode(const std::filesystem::path& file, int longest_side,
                        const std::stop_token& stop = {});

  // The same without metadata and hashes, for which all of a large file would have to be read.
  DecodedPicture DecodePixels(const std::filesystem::path& file, int longest_side,
                              const std::stop_token& stop = {});

  // What Decode gives, without decoding any pixels.
  Metadata ReadMetadata(const std::filesystem::path& file, const std::stop_token& stop = {});
  FileHashes Hashes(const std::filesystem::path& file, const std::stop_token& stop = {});

  // The thumbnail that indexing would store for this file.
  Bytes Thumbnail(const std::filesystem::path& file, const std::stop_token& stop = {});

 private:
  std::unique_ptr<Worker> worker_;
};

}  // namespace akin
