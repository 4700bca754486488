#include "core/store/label_csv.h"

#include <csv.h>
#include <fmt/core.h>
#include <strings.h>

#include <algorithm>
#include <cctype>
#include <map>
#include <optional>
#include <set>
#include <span>

#include "core/base/types.h"

namespace akin {
namespace {

using Row = std::vector<std::string>;  // Neither empty nor ending in an empty cell.

// Nothing if a quotation mark is never closed.
std::optional<std::vector<Row>> Parse(std::string_view text, char delimiter) {
  using Rows = std::vector<Row>;
  const auto add_cell = [](void* cell, std::size_t size, void* rows) {
    std::string value(static_cast<const char*>(cell), size);
    value.erase(value.find_last_not_of(" \t") + 1).erase(0, value.find_first_not_of(" \t"));
    static_cast<Rows*>(rows)->back().push_back(std::move(value));
  };
  const auto end_row = [](int, void* rows) {
    Row& row = static_cast<Rows*>(rows)->back();
    while (!row.empty() && row.back().empty()) row.pop_back();
    if (!row.empty()) static_cast<Rows*>(rows)->emplace_back();
  };
  Rows rows(1);
  csv_parser parser;
  csv_init(&parser, 0);
  csv_set_delim(&parser, delimiter);
  csv_parse(&parser, text.data(), text.size(), add_cell, end_row, &rows);
  // Strict only at the end, since a name may hold a quotation mark.
  csv_set_opts(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const bool complete = csv_fini(&parser, add_cell, end_row, &rows) == 0;
  csv_free(&parser);
  rows.pop_back();
  return complete ? std::optional(std::move(rows)) : std::nullopt;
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
  std::vector<Row> rows;
  std::size_t path_column = 0;
};

// Splits by the delimiter that puts the most file names in one column, beside something else.
Table FindTable(std::string_view text) {
  Table table;
  int most = 0;
  bool unclosed = false;
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    const std::optional<std::vector<Row>> rows = Parse(text, delimiter);
    unclosed = unclosed || !rows;
    if (!rows) continue;
    std::map<std::size_t, int> names;
    for (const Row& row : *rows) {
      for (std::size_t column = 0; row.size() > 1 && column < row.size(); ++column) {
        names[column] += IsFileName(row[column]) ? 1 : 0;
      }
    }
    for (const auto& [column, count] : names) {
      if (count <= most) continue;
      most = count;
      table = {*rows, column};
    }
  }
  if (most > 0) return table;
  throw Error(unclosed ? "A quotation mark is never closed."
                       : "No row holds a picture's path and a label, such as: beach/1.jpg,sea");
}

std::size_t FindLabelColumn(std::span<const Row> data, const Row& header, std::size_t path_column) {
  std::set<std::size_t> others;
  for (const Row& row : data) {
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (column != path_column && !row[column].empty()) others.insert(column);
    }
  }
  if (others.size() == 1) return *others.begin();
  for (const char* name : {"label", "class", "category"}) {
    for (const std::size_t column : others) {
      if (*others.rbegin() < header.size() && strcasecmp(header[column].c_str(), name) == 0) {
        return column;
      }
    }
  }
  const Row& widest = *std::ranges::max_element(data, {}, &Row::size);
  throw Error(
      fmt::format("The row of \"{}\" has more than a path and a label. Quote names that hold "
                  "the separator, or head the labels' column \"label\".",
                  widest.at(path_column)));
}

}  // namespace

std::vector<LabelRow> ParseLabelCsv(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) {
    throw Error("It is not UTF-8 text. Save it from the spreadsheet as \"CSV UTF-8\".");
  }
  if (constexpr std::string_view kMark = "\xEF\xBB\xBF"; text.starts_with(kMark)) {
    text.remove_prefix(kMark.size());
  }
  const Table table = FindTable(text);
  const auto cell = [](const Row& row, std::size_t column) {
    return column < row.size() ? row[column] : std::string();
  };
  // Above the first picture are titles, Excel's "sep=" line and the header.
  const auto first = std::ranges::find_if(table.rows, [&](const Row& row) {
    return row.size() > 1 && IsFileName(cell(row, table.path_column));
  });
  const auto header_row = std::find_if(std::reverse_iterator(first), table.rows.rend(),
                                       [](const Row& row) { return row.size() > 1; });
  const Row header = header_row == table.rows.rend() ? Row() : *header_row;
  const std::span data(first, table.rows.end());
  const std::size_t label_column = FindLabelColumn(data, header, table.path_column);

  std::vector<LabelRow> labels;
  for (const Row& row : data) {
    if (row != header) labels.push_back({cell(row, table.path_column), cell(row, label_column)});
  }
  return labels;
}

}  // namespace akin
