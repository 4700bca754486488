#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "core/image/copies/verdict.h"
#include "core/store/catalogue.h"

namespace akin {

enum class DuplicateKind {
  kIdentical,  // Every byte is the same. Only these may be ticked for the user in advance.
  kCopy,       // The same picture, saved again.
  kEdit,       // Cropped, turned, graded or framed.
  kBurst,
};

std::string_view NameOf(DuplicateKind kind);  // "identical", "copy", "edit" or "burst".

struct Duplicate {
  Picture picture;
  float sharpness = 0;           // Compares within its group only.
  Differences differences = 0;   // From the keeper.
  bool is_keepers_file = false;  // A link to the keeper's file, which takes no space of its own.
};

// Each extra was verified against the keeper. A RAW and a picture that is none never share a group.
struct DuplicateGroup {
  DuplicateKind kind = DuplicateKind::kIdentical;
  std::vector<Duplicate> pictures;  // The suggested keeper, and then the extras, best first.
  std::string_view reason;          // Why the keeper is suggested, as a sentence.
  std::int64_t bytes_to_gain = 0;
};

// Every picture directly in `folder` is identical to, or a copy of, one directly in `repeats`.
struct RepeatedFolder {
  std::filesystem::path folder;
  std::filesystem::path repeats;
  std::size_t pictures = 0;
  std::int64_t bytes = 0;
};

// A picture is an extra in one group at most, though it may be the keeper of groups of earlier
// kinds. So the bytes of all groups add up.
struct Duplicates {
  std::vector<DuplicateGroup> groups;   // By kind, and then the most bytes first.
  std::vector<RepeatedFolder> folders;  // The most bytes first.
  std::size_t unchecked = 0;  // Pictures that wait for an update, or for an offline original.
};

// Among the pictures that pass the filter, from the verdicts that updates have recorded. It looks
// at no picture's file.
Duplicates FindDuplicates(const Collection& collection, const Filter& filter = {});

}  // namespace akin
