#include "app/decoder/metadata/keyword_lists.h"

#include <algorithm>
#include <array>

#include "app/decoder/metadata/merge.h"
#include "app/decoder/metadata/sources.h"

namespace akin::decoder {
namespace {

struct KeywordList {
  const char* key;
  char separator;      // 0 where only the last level is listed.
  Exiv2::TypeId type;  // Invalid for a list that Akin adds nothing to.
};

constexpr std::array<KeywordList, 5> kKeywordLists = {{
    {"Xmp.dc.subject", 0, Exiv2::xmpBag},
    {"Xmp.lr.hierarchicalSubject", '|', Exiv2::xmpBag},
    {"Xmp.digiKam.TagsList", '/', Exiv2::xmpSeq},
    {"Xmp.mediapro.CatalogSets", '|', Exiv2::invalidTypeId},
    {"Xmp.MicrosoftPhoto.LastKeywordXMP", '/', Exiv2::invalidTypeId},
}};

std::string Respelled(std::string path, char from, char to) {
  std::ranges::replace(path, from, to);
  return path;
}

// Every entry that these keywords account for: each level, and each path from the top.
KeywordSet EntriesOf(const KeywordSet& keywords) {
  KeywordSet entries;
  for (const std::string& keyword : keywords) {
    std::string path;
    for (const std::string& level : Levels(keyword)) {
      if (!path.empty()) path += kKeywordSeparator;
      path += level;
      entries.insert({level, path, Respelled(path, kKeywordSeparator, '/')});
    }
  }
  return entries;
}

std::string TidyEntry(const std::string& entry, char separator) {
  std::string tidy;
  for (const std::string& level : Levels(Respelled(entry, separator, kKeywordSeparator))) {
    if (!tidy.empty()) tidy += separator;
    tidy += level;
  }
  return tidy;
}

std::vector<std::string> ItemsOf(const Exiv2::Value& value) {
  const auto* array = dynamic_cast<const Exiv2::XmpArrayValue*>(&value);
  if (array == nullptr) return {value.toString()};
  std::vector<std::string> items(array->count());
  for (int i = 0; i < std::ssize(items); ++i) items[i] = array->toString(i);
  return items;
}

}  // namespace

bool IsKeywordList(const std::string& key) {
  return std::ranges::count(kKeywordLists, key, &KeywordList::key) > 0;
}

void EditKeywordLists(Exiv2::XmpData& xmp, const KeywordSet& kept, const KeywordSet& removed) {
  KeywordSet staying = kept;
  for (const std::string& keyword : FromXmp(xmp).keywords) {
    if (keyword.starts_with("darktable|")) staying.insert(keyword);
  }
  const KeywordSet needed = EntriesOf(staying);
  const KeywordSet leaving = EntriesOf(removed);
  for (const auto& [key, separator, type] : kKeywordLists) {
    const auto old = xmp.findKey(Exiv2::XmpKey(key));
    if (old == xmp.end() && type == Exiv2::invalidTypeId) continue;
    Exiv2::XmpArrayValue list(old != xmp.end() && old->typeId() == Exiv2::xmpSeq ? Exiv2::xmpSeq
                              : type == Exiv2::invalidTypeId                     ? Exiv2::xmpBag
                                                                                 : type);
    KeywordSet listed;
    for (const std::string& item :
         old == xmp.end() ? std::vector<std::string>() : ItemsOf(old->value())) {
      const std::string tidy = TidyEntry(item, separator == 0 ? kKeywordSeparator : separator);
      if (leaving.contains(tidy) && !needed.contains(tidy)) continue;
      listed.insert(tidy);
      list.read(item);
    }
    for (const std::string& keyword : type == Exiv2::invalidTypeId ? KeywordSet() : kept) {
      const std::string item = separator == 0 ? Levels(keyword).back()
                                              : Respelled(keyword, kKeywordSeparator, separator);
      if (listed.insert(item).second) list.read(item);
    }
    xmp[key].setValue(&list);
  }
}

}  // namespace akin::decoder
