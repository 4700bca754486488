#pragma once

#include <array>
#include <filesystem>

#include "core/index/cache_file.h"

namespace akin {

// The published signatures, mapped from files that hold nothing that the collection does not. While
// few pictures have changed, the large base file stays as it is, and a small one adds the rest.
class SignatureCache {
 public:
  struct Source {
    const CacheFile& file;
    std::uint32_t row;
  };

  SignatureCache() = default;
  // Call it inside a ReadTransaction. A file is written first if it is missing or out of date, or
  // is kept in memory if it cannot be.
  SignatureCache(const Collection& collection, const CacheLayout& layout, const Job& job);

  std::size_t Size() const { return recent_ ? recent_->order.size() : base_.ids.size(); }
  FamilySet PresentInAll() const { return (recent_ ? *recent_ : base_).header.present_in_all; }
  Source SourceOf(TableRow row) const {
    const std::uint32_t source = recent_ ? recent_->order[row] : row;
    const auto in_base = static_cast<std::uint32_t>(base_.ids.size());
    return source < in_base ? Source{base_, source} : Source{*recent_, source - in_base};
  }
  std::optional<TableRow> Find(PictureId picture) const;

  // About direction . values for the first `count` rows; see sketch.h.
  std::vector<float> Scan(const RowVector& direction, std::size_t count) const;

 private:
  CacheFile base_;
  std::optional<CacheFile> recent_;
};

// Of the base file, and of the recent one.
std::array<std::filesystem::path, 2> CachePaths(const Collection& collection);

}  // namespace akin
