#include "core/store/filter/fields.h"

#include <algorithm>
#include <array>

namespace akin {
namespace {

using enum FilterField::Match;

// A field that reads a further table or column needs a trigger in blocks.cpp.
constexpr auto kFields = std::to_array<FilterField>({
    {"keyword", kKeyword, "SELECT picture, keyword FROM picture_keywords", true,
     "SELECT DISTINCT keyword FROM file_keywords UNION "
     "SELECT keyword FROM keyword_edits WHERE present"},
    {"rating", kNumbers, "SELECT picture, rating FROM picture_ratings", false,
     "VALUES ('5'), ('>=4'), ('>=3'), ('>=1'), ('0')"},
    {"date", kDates, "SELECT pictures.id, taken FROM pictures JOIN files ON files.id = file"},
    {"folder", kFolder,
     "SELECT pictures.id, path FROM pictures CROSS JOIN files ON files.id = file "
     "CROSS JOIN directories ON directories.id = directory",
     true,
     // The last name of each path.
     "SELECT DISTINCT substr(name, length(rtrim(name, replace(name, '/', ''))) + 1) "
     "FROM (SELECT rtrim(path, '/') AS name FROM directories) ORDER BY 1"},
    {"name", kPart, "SELECT pictures.id, name FROM pictures JOIN files ON files.id = file", true},
    {"caption", kPart,
     "SELECT id, title || char(10) || caption FROM metadata JOIN pictures USING (file) "
     "WHERE title != '' OR caption != ''",
     true},
    {"person", kPart, "SELECT id, name FROM file_people JOIN pictures USING (file)", true,
     "SELECT DISTINCT name FROM file_people ORDER BY 1"},
    {"camera", kPart, "SELECT id, camera FROM metadata JOIN pictures USING (file)", false,
     "SELECT DISTINCT camera FROM metadata ORDER BY 1"},
    {"lens", kPart, "SELECT id, lens FROM metadata JOIN pictures USING (file)", false,
     "SELECT DISTINCT lens FROM metadata ORDER BY 1"},
    {"label", kPart, "SELECT id, colour_label FROM metadata JOIN pictures USING (file)", false,
     "SELECT DISTINCT colour_label FROM metadata ORDER BY 1"},
    {"iso", kNumbers, "SELECT id, iso FROM metadata JOIN pictures USING (file) WHERE iso"},
    {"aperture", kNumbers,
     "SELECT id, f_number FROM metadata JOIN pictures USING (file) WHERE f_number"},
    {"focal", kNumbers,
     "SELECT id, focal_length_mm FROM metadata JOIN pictures USING (file) WHERE focal_length_mm"},
    {"suggested", kKeyword, "SELECT picture, keyword FROM suggestions", false,
     "SELECT keyword FROM taught_keywords"},
    {"rejected", kKeyword, "SELECT picture, keyword FROM keyword_edits WHERE NOT present", false,
     "SELECT DISTINCT keyword FROM keyword_edits WHERE NOT present ORDER BY 1"},
});

}  // namespace

std::span<const FilterField> FilterFields() { return kFields; }

const FilterField* FindField(std::string_view name) {
  const auto* field = std::ranges::find(kFields, name, &FilterField::name);
  return field == kFields.end() ? nullptr : field;
}

}  // namespace akin
