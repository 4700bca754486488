#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace akin {

struct LabelRow {
  std::string path;   // As written.
  std::string label;  // Empty where the row has none.

  bool operator==(const LabelRow&) const = default;
};

// Reads a table of paths and labels as spreadsheets save it: with commas, semicolons or tabs, a
// byte-order mark, any line ending, blank rows, and titles or a header above the data. The two
// columns may come in either order; among more, a header must name the label's. Throws Error.
std::vector<LabelRow> ParseLabelCsv(std::string_view text);

}  // namespace akin
