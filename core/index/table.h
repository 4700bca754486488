#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "core/index/generation.h"
#include "core/index/signature.h"

namespace akin {

// A position in a SignatureTable. Rows are in order of fingerprint, so the first are a random
// sample, and nothing depends on file names or on the order of indexing.
using TableRow = std::uint32_t;

// A generation's signatures, mapped from a cache file beside the collection. That is written first
// if it is missing or out of date, or is kept in memory if it cannot be.
class SignatureTable {
 public:
  SignatureTable(const Collection& collection, const Generation& generation,
                 const SignatureShape& shape, const Job& job = {});

  std::size_t Size() const { return ids_.size(); }
  FamilySet Learned() const { return learned_; }  // Those learned families that all rows have.
  PictureId Id(TableRow row) const { return ids_[row]; }
  std::optional<TableRow> Find(PictureId picture) const;

  // With blocks of unit length.
  Matrix Values(std::span<const TableRow> rows) const;
  RowsView<std::uint8_t> Memberships() const;
  RowsView<std::int8_t> Regions(TableRow row) const;

  // About direction . values for every row, up to a positive factor; see sketch.h.
  std::vector<std::int16_t> Scan(const RowVector& direction) const;

 private:
  SignatureShape shape_;
  std::shared_ptr<const void> mapping_;
  FamilySet learned_;
  std::span<const PictureId> ids_;
  std::span<const TableRow> rows_by_id_;
  std::span<const std::uint32_t> region_ends_;
  RowVector steps_;
  std::span<const std::uint16_t> sketch_;
  const std::int8_t* values_ = nullptr;
  const std::uint8_t* memberships_ = nullptr;
  const std::int8_t* regions_ = nullptr;
};

void RemoveSignatureCache(const Collection& collection);

}  // namespace akin
