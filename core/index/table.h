#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/features/description.h"
#include "core/index/cache.h"

namespace akin {

// The published segments side by side, as they were when this was made. Any thread may use it.
class SignatureTable {
 public:
  explicit SignatureTable(const Collection& collection, const Job& job = {});

  std::size_t Size() const { return cache_.Size(); }
  std::int64_t Revision() const { return layout_.revision; }
  PictureId Id(TableRow row) const {
    const auto source = cache_.SourceOf(row);
    return source.file.ids[source.row];
  }
  std::optional<TableRow> Find(PictureId picture) const { return cache_.Find(picture); }

  // Where each family lies in a row of values; with equal weights.
  Blocks Layout() const;
  FamilyBlock BlockOf(FamilyIndex family) const;
  FamilySet Families() const { return families_; }
  const Encoder& EncoderOf(FamilyIndex family) const { return encoders_.at(family); }
  // Whether its encoder takes what its extractor gives today.
  bool CanEncode(FamilyIndex family) const { return current_[family]; }

  FamilySet Present(TableRow row) const {
    const auto source = cache_.SourceOf(row);
    return source.file.present[source.row];
  }
  FamilySet PresentInAll() const { return cache_.PresentInAll(); }
  std::size_t CountPresent(FamilyIndex family) const;

  // With blocks of unit length, or of zeros where a family is not present.
  Matrix Values(std::span<const TableRow> rows) const;
  // Pictures by codewords.
  Rows<std::uint8_t> Memberships(std::span<const TableRow> rows, FamilyIndex family) const;
  // One place a row; none if the family is not present.
  Rows<std::int8_t> Local(TableRow row, FamilyIndex family) const;
  // A function of the row; arbitrary where the family is not present.
  auto Codewords(FamilyIndex family) const {
    return [this, slot = ColumnOf(family).local_slot](TableRow row) -> const CodewordSet& {
      const auto source = cache_.SourceOf(row);
      return source.file.codeword_sets[slot * source.file.header.rows + source.row];
    };
  }
  Signature At(TableRow row) const;

  // The signature of any picture, in those of the `wanted` families that can be had.
  Signature Encode(Description& picture, FamilySet wanted) const;

  // About direction . values for the first `count` rows.
  std::vector<float> Scan(const RowVector& direction, std::size_t count) const {
    return cache_.Scan(direction / kSignatureScale, count);
  }

 private:
  const CacheColumn& ColumnOf(FamilyIndex family) const;
  SignatureView Part(TableRow row, const CacheColumn& column) const;

  std::map<FamilyIndex, Encoder> encoders_;
  FamilySet families_;
  FamilySet current_;
  CacheLayout layout_;
  SignatureCache cache_;
};

void RemoveSignatureCache(const Collection& collection);

}  // namespace akin
