#include "core/index/cache_writer.h"

#include <xxhash.h>

#include <algorithm>
#include <numeric>
#include <system_error>

#include "core/index/sketch.h"
#include "core/platform/checksum_file.h"
#include "core/store/checksum.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

using Eigen::Index;

class CacheWriter {
 public:
  CacheWriter(OutputFile file, const Collection& collection, const CacheLayout& layout,
              const CacheContents& contents, std::span<const CacheFile> outdated)
      : file_(std::move(file)),
        collection_(collection),
        layout_(layout),
        contents_(contents),
        outdated_(outdated),
        select_(collection, "SELECT segment, data FROM signatures WHERE picture = ?"),
        stored_(layout.columns.size()) {}

  CacheFile Write(const Job& job) {
    const auto& [ids, revisions, base, order] = contents_;
    header_ = {.key = layout_.key,
               .revision = layout_.revision,
               .rows = std::ssize(ids),
               .present_in_all = ~std::uint64_t{0},
               .stamp = XXH3_64bits_withSeed(
                   ids.data(), std::span(ids).size_bytes(),
                   XXH3_64bits(revisions.data(), std::span(revisions).size_bytes()))};
    const std::vector<TableRow> table_rows =
        base != nullptr ? Amend(*base) : std::vector<TableRow>();
    const CacheSections at(header_, layout_);
    for (Index first = 0; first < header_.rows; first += kTileRows) {
      job.Report(Stage::kEncoding, first, header_.rows);
      WriteTile(at, first, std::min(kTileRows, header_.rows - first));
      for (const CacheFile& file : outdated_) MappedFile::Release(file.mapping.Content());
    }
    std::vector<std::uint32_t> rows(ids.size());
    std::ranges::iota(rows, 0);
    std::ranges::sort(rows, {}, [&](std::uint32_t row) { return ids[row]; });
    local_starts_.push_back(header_.local_bytes);
    WriteAt(at.ids, ids);
    WriteAt(at.revisions, revisions);
    WriteAt(at.order, order);
    WriteAt(at.table_rows, table_rows);
    WriteAt(at.rows_by_id, rows);
    WriteAt(at.present, present_);
    WriteAt(at.steps, steps_);
    WriteAt(at.local_starts, local_starts_);
    file_.Sync();
    file_.WriteAt(0, &header_, sizeof header_);
    return CacheFile::View(file_.Map(), layout_).value();
  }

 private:
  template <typename Array>
  void WriteAt(std::int64_t offset, const Array& array) {
    file_.WriteAt(offset, array.data(), array.size() * sizeof *array.data());
  }

  // Both files' sketches get the same steps, so that their scores can be compared. Returns the
  // inverse of the order.
  std::vector<TableRow> Amend(const CacheFile& base) {
    header_.base_stamp = base.header.stamp;
    header_.base_rows = base.header.rows;
    header_.table_size = std::ssize(contents_.order);
    steps_ = base.steps;
    std::vector<TableRow> table_rows(header_.base_rows + header_.rows, kDeadRow);
    for (TableRow row = 0; const std::uint32_t source : contents_.order) {
      table_rows[source] = row++;
      if (source < header_.base_rows) header_.present_in_all &= base.present[source];
    }
    return table_rows;
  }

  void AppendUnstored(PictureId picture, const CacheColumn& column, Bytes& signature) const {
    const bool lacks_places =
        column.shape.local_values > 0 && std::ssize(signature) == column.shape.values;
    if (!lacks_places || !column.encoder) return;
    if (const auto features = LoadFeatures(collection_, picture, column.family)) {
      column.encoder->AppendUnstored(*features, signature);
    }
  }

  // One for each column, valid until the next call.
  std::vector<std::optional<SignatureView>> PartsOf(Index row) {
    const std::vector<CacheColumn>& columns = layout_.columns;
    std::vector<std::optional<SignatureView>> parts(columns.size());
    const PictureId id = contents_.ids[row];
    for (const CacheFile& file : outdated_) {
      const std::optional<std::uint32_t> old_row = file.FindUnchanged(id, contents_.revisions[row]);
      if (!old_row) continue;
      for (std::size_t c = 0; c < columns.size(); ++c) {
        if (!FamilySet(file.present[*old_row]).test(columns[c].family)) continue;
        parts[c].emplace(file.Part(layout_, columns[c], *old_row));
      }
      return parts;
    }
    for (select_.Restart(id); select_.Next();) {
      const std::size_t c =
          std::ranges::find(columns, select_.Integer(0), &CacheColumn::segment) - columns.begin();
      if (c == columns.size()) continue;
      stored_[c].assign_range(WithoutChecksum(select_.View(1)));
      AppendUnstored(id, columns[c], stored_[c]);
      parts[c].emplace(SignatureView::Parse(stored_[c], columns[c].shape));
    }
    return parts;
  }

  void WriteTile(const CacheSections& at, Index first, Index count) {
    Rows<std::int8_t> values = Rows<std::int8_t>::Zero(count, layout_.values);
    Rows<std::uint8_t> memberships = Rows<std::uint8_t>::Zero(count, layout_.codewords);
    std::vector<std::int8_t> local;
    std::vector codeword_sets(layout_.local_slots, std::vector<CodewordSet>(count));
    for (Index i = 0; i < count; ++i) {
      FamilySet present;
      const std::vector<std::optional<SignatureView>> parts = PartsOf(first + i);
      for (std::size_t c = 0; c < parts.size(); ++c) {
        const CacheColumn& column = layout_.columns[c];
        if (column.shape.local_values > 0) {
          local_starts_.push_back(header_.local_bytes + std::ssize(local));
        }
        if (!parts[c]) continue;
        const SignatureView& part = *parts[c];
        present.set(column.family);
        std::copy_n(part.values.data(), part.values.size(), &values(i, column.first_value));
        std::copy_n(part.memberships.data(), part.memberships.size(),
                    memberships.data() + i * layout_.codewords + column.first_codeword);
        if (part.local.size() > 0) codeword_sets[column.local_slot][i] = CodewordsOf(part.local);
        local.insert(local.end(), part.local.data(), part.local.data() + part.local.size());
      }
      present_.push_back(present.to_ullong());
      header_.present_in_all &= present_.back();
    }
    if (steps_.size() == 0) steps_ = SketchSteps(values);
    WriteAt(at.sketch + first * layout_.values / 2, SketchTile(values, steps_));
    WriteAt(at.values + first * layout_.values, values);
    WriteAt(at.memberships + first * layout_.codewords, memberships);
    for (Index slot = 0; slot < layout_.local_slots; ++slot) {
      WriteAt(at.codeword_sets + (slot * header_.rows + first) * sizeof(CodewordSet),
              codeword_sets[slot]);
    }
    WriteAt(at.local + header_.local_bytes, local);
    header_.local_bytes += std::ssize(local);
  }

  OutputFile file_;
  const Collection& collection_;
  const CacheLayout& layout_;
  const CacheContents& contents_;
  std::span<const CacheFile> outdated_;
  Query select_;
  std::vector<Bytes> stored_;
  CacheHeader header_;
  std::vector<std::uint64_t> present_;
  std::vector<std::int64_t> local_starts_;
  RowVector steps_;
};

}  // namespace

CacheFile WriteCacheFile(const std::filesystem::path& path, const Collection& collection,
                         const CacheLayout& layout, const CacheContents& contents,
                         std::span<const CacheFile> outdated, const Job& job) {
  const auto write = [&](OutputFile file) {
    return CacheWriter(std::move(file), collection, layout, contents, outdated).Write(job);
  };
  try {
    RemoveWithChecksum(path);  // Those who have the old file mapped keep it.
    CacheFile written = write(OutputFile::CreatePrivate(path));
    WriteChecksum(path, written.mapping);
    return written;
  } catch (const std::system_error&) {
    RemoveWithChecksum(path);
    return write(OutputFile::CreateInMemory());
  }
}

}  // namespace akin
