#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/features/description.h"
#include "core/index/cache_file.h"

namespace akin {

// A position in a SignatureTable. Rows are in order of fingerprint, so the first are a random
// sample, and nothing depends on file names or on the order of indexing.
using TableRow = std::uint32_t;

using MembershipColumns = Eigen::Map<const Rows<std::uint8_t>, 0, Eigen::OuterStride<>>;

// The published segments side by side, as they were when this was made. Their signatures are mapped
// from a cache file beside the collection. That is written first if it is missing or out of date,
// or is kept in memory if it cannot be. Any thread may use it.
class SignatureTable {
 public:
  explicit SignatureTable(const Collection& collection, const Job& job = {});

  std::size_t Size() const { return cache_.ids.size(); }
  std::int64_t Revision() const { return layout_.revision; }
  PictureId Id(TableRow row) const { return cache_.ids[row]; }
  std::optional<TableRow> Find(PictureId picture) const { return cache_.Find(picture); }

  // Where each family lies in a row of values; with equal weights.
  Blocks Layout() const;
  FamilyBlock BlockOf(FamilyIndex family) const;
  FamilySet Families() const { return families_; }
  const Encoder& EncoderOf(FamilyIndex family) const { return encoders_.at(family); }
  // Whether its encoder takes what its extractor gives today.
  bool CanEncode(FamilyIndex family) const { return current_[family]; }

  FamilySet Present(TableRow row) const { return cache_.present[row]; }
  FamilySet PresentInAll() const { return cache_.header.present_in_all; }
  std::size_t CountPresent(FamilyIndex family) const;

  // With blocks of unit length, or of zeros where a family is not present.
  Matrix Values(std::span<const TableRow> rows) const;
  // Pictures by codewords.
  MembershipColumns Memberships(FamilyIndex family) const;
  // One place a row; none if the family is not present.
  RowsView<std::int8_t> Local(TableRow row, FamilyIndex family) const;
  // By row; arbitrary where the family is not present.
  std::span<const CodewordSet> Codewords(FamilyIndex family) const;
  Signature At(TableRow row) const;

  // The signature of any picture, in those of the `wanted` families that can be had.
  Signature Encode(Description& picture, FamilySet wanted) const;

  // About direction . values for every row; see sketch.h.
  std::vector<float> Scan(const RowVector& direction) const;

 private:
  const CacheColumn& ColumnOf(FamilyIndex family) const;

  std::map<FamilyIndex, Encoder> encoders_;
  FamilySet families_;
  FamilySet current_;
  CacheLayout layout_;
  CacheView cache_;
};

void RemoveSignatureCache(const Collection& collection);

}  // namespace akin
