#include "core/index/table.h"

#include <algorithm>
#include <ranges>

#include "core/base/vectorise.h"
#include "core/features/description.h"
#include "core/platform/checksum_file.h"

namespace akin {
namespace {

AKIN_VECTORISED void Widen(const std::int8_t* __restrict bytes, Eigen::Index count,
                           float* __restrict values) {
  for (Eigen::Index i = 0; i < count; ++i) values[i] = bytes[i] * (1 / kSignatureScale);
}

}  // namespace

SignatureTable::SignatureTable(const Collection& collection, const Job& job) {
  const ReadTransaction snapshot(collection);
  layout_.revision = IndexRevision(collection);
  for (const auto& [family, segment] : LoadSegments(collection, Publication::kPublished)) {
    encoders_[family] = LoadEncoder(collection, segment);
    layout_.Add(segment, encoders_[family]);
    families_.set(family);
    current_[family] = segment.IsCurrent();
  }
  if (families_.any()) cache_ = SignatureCache(collection, layout_, job);
}

const CacheColumn& SignatureTable::ColumnOf(FamilyIndex family) const {
  CV_Assert(families_[family]);
  return *std::ranges::find(layout_.columns, family, &CacheColumn::family);
}

SignatureView SignatureTable::Part(TableRow row, const CacheColumn& column) const {
  const auto source = cache_.SourceOf(row);
  return source.file.Part(layout_, column, source.row);
}

Blocks SignatureTable::Layout() const {
  Blocks blocks;
  for (const CacheColumn& column : layout_.columns) {
    blocks.push_back({column.family, column.first_value, column.shape.values,
                      1 / static_cast<float>(layout_.columns.size())});
  }
  return blocks;
}

FamilyBlock SignatureTable::BlockOf(FamilyIndex family) const {
  const CacheColumn& column = ColumnOf(family);
  return {family, column.first_value, column.shape.values};
}

std::size_t SignatureTable::CountPresent(FamilyIndex family) const {
  if (!families_[family]) return 0;
  if (PresentInAll()[family]) return Size();
  return std::ranges::count_if(std::views::iota(0UZ, Size()),
                               [&](TableRow row) { return Present(row).test(family); });
}

Matrix SignatureTable::Values(std::span<const TableRow> rows) const {
  Matrix values(std::ssize(rows), layout_.values);
  std::vector<std::int8_t> bytes(layout_.values);
  for (Eigen::Index i = 0; i < values.rows(); ++i) {
    const auto source = cache_.SourceOf(rows[i]);
    source.file.mapping.Copy(source.file.values + source.row * layout_.values, bytes.size(),
                             bytes.data());
    Widen(bytes.data(), layout_.values, &values(i, 0));
  }
  return values;
}

Rows<std::uint8_t> SignatureTable::Memberships(std::span<const TableRow> rows,
                                               FamilyIndex family) const {
  const CacheColumn& column = ColumnOf(family);
  Rows<std::uint8_t> memberships(std::ssize(rows), column.shape.codewords);
  for (const auto [i, row] : std::views::enumerate(rows))
    memberships.row(i) = Part(row, column).memberships;
  return memberships;
}

Rows<std::int8_t> SignatureTable::Local(TableRow row, FamilyIndex family) const {
  const RowsView<std::int8_t> mapped = Part(row, ColumnOf(family)).local;
  Rows<std::int8_t> places(mapped.rows(), mapped.cols());
  cache_.SourceOf(row).file.mapping.Copy(mapped.data(), mapped.size(), places.data());
  return places;
}

Signature SignatureTable::At(TableRow row) const {
  Signature signature{RowVector::Zero(layout_.values)};
  for (const CacheColumn& column : layout_.columns) {
    if (!Present(row)[column.family]) continue;
    signature.Set(BlockOf(column.family), Part(row, column));
  }
  return signature;
}

Signature SignatureTable::Encode(Description& picture, FamilySet wanted) const {
  Signature signature{RowVector::Zero(layout_.values)};
  for (const FamilyBlock& block : Layout()) {
    if (!wanted[block.family] || !CanEncode(block.family)) continue;
    if (const FeatureSet* features = picture.Features(block.family)) {
      const Encoder& encoder = EncoderOf(block.family);
      signature.Set(block, SignatureView::Parse(encoder.Encode(*features), encoder.Shape()));
    }
  }
  return signature;
}

void RemoveSignatureCache(const Collection& collection) {
  std::ranges::for_each(CachePaths(collection), RemoveWithChecksum);
}

}  // namespace akin
