#include "core/store/label_csv.h"

#include <csv.h>
#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <functional>
#include <map>
#include <set>
#include <utility>

#include "core/base/types.h"

namespace akin {
namespace {

using Row = std::vector<std::string>;  // Neither empty nor ending in an empty cell.

constexpr std::size_t kMostLines = 2'000'000;
constexpr std::size_t kMostColumns = 16'384;  // As in spreadsheets. Further cells are ignored.

// Holds one row at a time. `visit` must not throw. False if a quotation mark is never closed.
bool ForEachRow(std::string_view text, char delimiter,
                const std::function<void(const Row&)>& visit) {
  struct Reader {
    const std::function<void(const Row&)>& visit;
    Row row;
  } reader{visit};
  const auto add_cell = [](void* cell, std::size_t size, void* state) {
    Row& row = static_cast<Reader*>(state)->row;
    if (row.size() == kMostColumns) return;
    std::string& value = row.emplace_back(static_cast<const char*>(cell), size);
    value.erase(value.find_last_not_of(" \t") + 1).erase(0, value.find_first_not_of(" \t"));
  };
  const auto end_row = [](int, void* state) {
    Row& row = static_cast<Reader*>(state)->row;
    while (!row.empty() && row.back().empty()) row.pop_back();
    if (!row.empty()) static_cast<Reader*>(state)->visit(row);
    row.clear();
  };
  csv_parser parser;
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_set_blk_size(&parser, 1 << 20);
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &reader);
  // Strict only at the end, since a name may hold a quotation mark.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool complete = csv_fini(&parser, add_cell, end_row, &reader) == 0;
  csv_free(&parser);
  return complete;
}

bool IsFileName(std::string_view cell) {
  const std::size_t dot = cell.rfind('.');
  if (dot == std::string_view::npos) return false;
  const std::string_view extension = cell.substr(dot + 1);
  return extension.size() >= 2 && extension.size() <= 4 &&
         std::ranges::all_of(extension, [](unsigned char c) { return std::isalnum(c) != 0; }) &&
         std::ranges::any_of(extension, [](unsigned char c) { return std::isalpha(c) != 0; });
}

struct Table {
  char delimiter = 0;
  std::size_t path_column = 0;
};

// Splits by the delimiter that puts the most file names in one column, beside something else.
Table FindTable(std::string_view text) {
  Table table;
  int most = 0;
  bool unclosed = false;
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    if (text.find(delimiter) == std::string_view::npos) continue;
    std::map<std::size_t, int> names;
    const bool complete = ForEachRow(text, delimiter, [&](const Row& row) {
      for (std::size_t column = 0; row.size() > 1 && column < row.size(); ++column) {
        if (IsFileName(row[column])) ++names[column];
      }
    });
    unclosed = unclosed || !complete;
    for (const auto& [column, count] : names) {
      if (!complete || count <= most) continue;
      most = count;
      table = {delimiter, column};
    }
  }
  if (most > 0) return table;
  throw Error(unclosed ? "A quotation mark is never closed."
                       : "No row holds a picture's path and a label, such as: beach/1.jpg,sea");
}

std::string CellOf(const Row& row, std::size_t column) {
  return column < row.size() ? row[column] : std::string();
}

// Above the first picture are titles, Excel's "sep=" line and the header, which it returns.
Row ForEachDataRow(std::string_view text, const Table& table,
                   const std::function<void(const Row&)>& visit) {
  Row header;
  bool begun = false;
  ForEachRow(text, table.delimiter, [&](const Row& row) {
    begun = begun || (row.size() > 1 && IsFileName(CellOf(row, table.path_column)));
    if (!begun && row.size() > 1) header = row;
    if (begun && row != header) visit(row);
  });
  return header;
}

std::size_t FindLabelColumn(std::string_view text, const Table& table) {
  std::set<std::size_t> others;
  Row widest;
  const Row header = ForEachDataRow(text, table, [&](const Row& row) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column != table.path_column && !row[column].empty()) others.insert(column);
    }
    if (row.size() > widest.size()) widest = row;
  });
  if (others.empty()) throw Error("No picture has a label.");
  if (others.size() == 1) return *others.begin();
  for (const char* name : {"label", "class", "category"}) {
    for (const std::size_t column : others) {
      if (*others.rbegin() < header.size() && strcasecmp(header[column].c_str(), name) == 0) {
        return column;
      }
    }
  }
  throw Error(
      fmt::format("The row of \"{}\" has more than a path and a label. Quote names that hold "
                  "the separator, or head the labels' column \"label\".",
                  CellOf(widest, table.path_column)));
}

}  // namespace

std::vector<LabelRow> ParseLabelCsv(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw Error("It is not UTF-8 text. Save it from the spreadsheet as \"CSV UTF-8\".");
  }
  if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; text.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
  }
  const auto lines = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  if (std::cmp_greater(lines, kMostLines)) {
    throw Error(fmt::format("It has more than {} lines.", kMostLines));
  }
  const Table table = FindTable(text);
  const std::size_t label_column = FindLabelColumn(text, table);
  std::vector<LabelRow> labels;
  labels.reserve(lines + 1);
  ForEachDataRow(text, table, [&](const Row& row) {
    labels.push_back({CellOf(row, table.path_column), CellOf(row, label_column)});
  });
  return labels;
}

}  // namespace akin
