#pragma once

#include <filesystem>
#include <map>
#include <opencv2/core/types.hpp>
#include <string>

#include "core/store/catalogue.h"

namespace akin {

struct BoxedPicture {
  Picture picture;
  cv::Rect2d box;  // The largest of its label, in fractions of the picture.
};

// By label, and within one by path.
using BoxLabels = std::map<std::string, std::map<std::string, BoxedPicture>>;

// Reads rows of a file, a label and a box (x, y, width and height), with tabs between them. A file
// is named by its path, or from a folder of the collection; those that it lacks are passed over.
// Throws Error for a malformed row.
BoxLabels ReadBoxLabels(const Collection& collection, const std::filesystem::path& file);

}  // namespace akin
