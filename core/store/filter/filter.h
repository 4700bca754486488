#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

// The filter language of the search box and of --where; docs/keywords.md describes it.
namespace akin {

// Throws Error, which names the part that cannot be understood.
void CheckFilter(std::string_view where);

bool IsField(std::string_view name);

// By id. Throws as CheckFilter does.
std::vector<PictureId> PicturesWhere(const Collection& collection, std::string_view where);

// Leaves those that pass, in their order. Throws as CheckFilter does.
void KeepPassing(const Collection& collection, std::string_view where,
                 std::vector<PictureId>& pictures);

// Whole terms that a term being typed may become: "rating:" for "ra", "keyword:coast" for
// "keyword:co" or "co".
std::vector<std::string> CompleteTerm(const Collection& collection, std::string_view typed,
                                      std::size_t most);

// Changes whenever any filter's answer may have.
struct FilterStamp {
  std::int64_t revision = 0;
  std::int64_t files = 0;
  std::int64_t edits = 0;

  bool operator==(const FilterStamp&) const = default;
};
FilterStamp LoadFilterStamp(const Collection& collection);

}  // namespace akin
