#pragma once

#include <exiv2/xmp_exiv2.hpp>
#include <set>
#include <string>

namespace akin::decoder {

using KeywordSet = std::set<std::string>;

// Whether it is one of the properties in which programs keep keywords.
bool IsKeywordList(const std::string& key);

// Puts `kept` into the lists that catalogues read, and takes `removed` out of every list, with the
// levels that only those needed. Other entries stay, in their order.
void EditKeywordLists(Exiv2::XmpData& xmp, const KeywordSet& kept, const KeywordSet& removed);

}  // namespace akin::decoder
