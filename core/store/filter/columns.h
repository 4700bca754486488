#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

// What filters look at, held in memory: SQLite is too slow to scan a million rows at each key.
namespace akin {

struct ColumnSource {
  enum class Kind {
    kNumber,
    kText,
    kRepeatedText,  // Few values, each of many pictures.
    kFolder,        // From the name of the added folder on.
  };

  std::string_view sql;  // Gives a picture and a value a row. A picture may have none or several.
  Kind kind = Kind::kNumber;
  bool follows_edits = false;
};

struct Column {
  std::vector<PictureId> pictures;
  std::vector<double> numbers;            // For each of `pictures`, or else
  std::vector<std::uint32_t> text_of;     // which text it has.
  std::string texts;                      // Folded for search, one after the other.
  std::vector<std::size_t> bounds = {0};  // Of each text.

  std::size_t CountTexts() const { return bounds.size() - 1; }
  std::string_view TextAt(std::size_t i) const {
    return {texts.data() + bounds[i], bounds[i + 1] - bounds[i]};
  }
};

// Reads it when it is first asked for, and again once the collection has changed. All of a
// program's connections share it, from any thread.
std::shared_ptr<const Column> LoadColumn(const Collection& collection, const ColumnSource& source);

}  // namespace akin
