#pragma once

#include <libheif/heif.h>

#include <memory>
#include <string>
#include <string_view>

#include "app/decoder/input.h"
#include "app/decoder/task.h"

namespace akin::decoder {

// What libvips does not pass on of a HEIC or AVIF file. A file that the system's libheif refuses
// for its gain map is simplified in the Input's mapping, which libvips must then read.
class HeifFile {
 public:
  explicit HeifFile(const Input& input);

  MetadataBlocks Blocks() const;

  // An ICC profile if the file names wide-gamut or HDR colours by their code numbers, else empty.
  std::string ProfileFromColourCodes() const;

  // Whether it says by itself how the picture is turned, which libheif then does.
  bool StatesOrientation() const;

 private:
  bool Open();

  std::string_view bytes_;
  std::unique_ptr<heif_context, decltype(&heif_context_free)> context_{nullptr, heif_context_free};
  std::unique_ptr<heif_image_handle, decltype(&heif_image_handle_release)> primary_{
      nullptr, heif_image_handle_release};
};

}  // namespace akin::decoder
