#include "core/index/cache_file.h"

#include <xxhash.h>

#include <algorithm>
#include <cstring>
#include <numeric>
#include <system_error>

#include "core/index/sketch.h"
#include "core/platform/checksum_file.h"
#include "core/store/checksum.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

using Eigen::Index;

constexpr std::int64_t kCacheFormat = 3;

constexpr std::int64_t kCodewordSetBytes = sizeof(CodewordSet);

// Where each array starts, in bytes.
struct CacheSections {
  CacheSections(const CacheHeader& header, const CacheLayout& layout) {
    const auto place = [&](std::int64_t bytes) {
      const std::int64_t start = (end + 63) / 64 * 64;
      end = start + bytes;
      return start;
    };
    const std::int64_t rows = header.rows;
    ids = place(8 * rows);
    revisions = place(8 * rows);
    rows_by_id = place(4 * rows);
    present = place(8 * rows);
    steps = place(4 * layout.values);
    sketch = place((rows + kTileRows - 1) / kTileRows * kTileRows * layout.values / 2);
    values = place(rows * layout.values);
    memberships = place(rows * layout.codewords);
    codeword_sets = place(rows * layout.local_slots * kCodewordSetBytes);
    local_starts = place(8 * (rows * layout.local_slots + 1));
    local = end;
    end += header.local_bytes;
  }

  std::int64_t end = sizeof(CacheHeader);
  std::int64_t ids, revisions, rows_by_id, present, steps, sketch, values, memberships,
      codeword_sets, local_starts, local;
};

// Nothing unless the file is whole and has this layout. Its revision may differ.
std::optional<CacheView> ViewCache(MappedFile file, const CacheLayout& layout) {
  const std::string_view content = file.Content();
  CacheView view{std::move(file)};
  if (content.size() < sizeof view.header) return std::nullopt;
  std::memcpy(&view.header, content.data(), sizeof view.header);
  if (view.header.key != layout.key) return std::nullopt;
  const CacheSections at(view.header, layout);
  if (at.end != std::ssize(content)) return std::nullopt;
  const auto rows = static_cast<std::size_t>(view.header.rows);
  const char* start = content.data();
  view.ids = {reinterpret_cast<const PictureId*>(start + at.ids), rows};
  view.revisions = {reinterpret_cast<const std::int64_t*>(start + at.revisions), rows};
  view.rows_by_id = {reinterpret_cast<const std::uint32_t*>(start + at.rows_by_id), rows};
  view.present = {reinterpret_cast<const std::uint64_t*>(start + at.present), rows};
  view.steps = RowVector::Map(reinterpret_cast<const float*>(start + at.steps), layout.values);
  view.sketch = {reinterpret_cast<const std::uint16_t*>(start + at.sketch),
                 reinterpret_cast<const std::uint16_t*>(start + at.values)};
  view.values = reinterpret_cast<const std::int8_t*>(start + at.values);
  view.memberships = reinterpret_cast<const std::uint8_t*>(start + at.memberships);
  view.codeword_sets = reinterpret_cast<const CodewordSet*>(start + at.codeword_sets);
  view.local_starts = reinterpret_cast<const std::int64_t*>(start + at.local_starts);
  view.local = reinterpret_cast<const std::int8_t*>(start + at.local);
  return view;
}

class CacheWriter {
 public:
  CacheWriter(OutputFile file, const Collection& collection, const CacheLayout& layout,
              const std::optional<CacheView>& previous)
      : file_(std::move(file)),
        collection_(collection),
        layout_(layout),
        previous_(previous),
        select_(collection, "SELECT segment, data FROM signatures WHERE picture = ?"),
        stored_(layout.columns.size()) {}

  CacheView Write(const Job& job) {
    ListPictures();
    header_ = {layout_.key, layout_.revision, std::ssize(ids_), 0, ~std::uint64_t{0}};
    const CacheSections at(header_, layout_);
    for (Index first = 0; first < header_.rows; first += kTileRows) {
      job.Report(Stage::kEncoding, first, header_.rows);
      WriteTile(at, first, std::min(kTileRows, header_.rows - first));
      if (previous_) MappedFile::Release(previous_->file.Content());
    }
    std::vector<std::uint32_t> rows(ids_.size());
    std::iota(rows.begin(), rows.end(), 0);
    std::ranges::sort(rows, {}, [&](std::uint32_t row) { return ids_[row]; });
    local_starts_.push_back(header_.local_bytes);
    WriteAt(at.ids, ids_);
    WriteAt(at.revisions, revisions_);
    WriteAt(at.rows_by_id, rows);
    WriteAt(at.present, present_);
    WriteAt(at.steps, steps_);
    WriteAt(at.local_starts, local_starts_);
    file_.Sync();
    file_.WriteAt(0, &header_, sizeof header_);
    return ViewCache(file_.Map(), layout_).value();
  }

 private:
  template <typename Array>
  void WriteAt(std::int64_t offset, const Array& array) {
    file_.WriteAt(offset, array.data(), array.size() * sizeof *array.data());
  }

  // A picture that changed after the index was published may have no signatures yet.
  void ListPictures() {
    Query row(collection_,
              "SELECT id, iif(revision <= ?1, revision, 0) FROM pictures WHERE revision <= ?1 OR "
              "EXISTS (SELECT 1 FROM signatures WHERE picture = id AND segment IN "
              "(SELECT id FROM segments WHERE published)) ORDER BY fingerprint, id",
              layout_.revision);
    while (row.Next()) {
      ids_.push_back(row.Integer(0));
      revisions_.push_back(row.Integer(1));
    }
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
    const auto old_row = previous_ ? previous_->Find(ids_[row]) : std::nullopt;
    if (old_row && revisions_[row] != 0 && previous_->revisions[*old_row] == revisions_[row]) {
      for (std::size_t c = 0; c < columns.size(); ++c) {
        if (!FamilySet(previous_->present[*old_row]).test(columns[c].family)) continue;
        parts[c].emplace(previous_->Part(layout_, columns[c], *old_row));
      }
      return parts;
    }
    for (select_.Restart(ids_[row]); select_.Next();) {
      const std::size_t c =
          std::ranges::find(columns, select_.Integer(0), &CacheColumn::segment) - columns.begin();
      if (c == columns.size()) continue;
      stored_[c].assign_range(WithoutChecksum(select_.View(1)));
      AppendUnstored(ids_[row], columns[c], stored_[c]);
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
    if (first == 0) steps_ = SketchSteps(values);
    WriteAt(at.sketch + first * layout_.values / 2, SketchTile(values, steps_));
    WriteAt(at.values + first * layout_.values, values);
    WriteAt(at.memberships + first * layout_.codewords, memberships);
    for (Index slot = 0; slot < layout_.local_slots; ++slot) {
      WriteAt(at.codeword_sets + (slot * header_.rows + first) * kCodewordSetBytes,
              codeword_sets[slot]);
    }
    WriteAt(at.local + header_.local_bytes, local);
    header_.local_bytes += std::ssize(local);
  }

  OutputFile file_;
  const Collection& collection_;
  const CacheLayout& layout_;
  const std::optional<CacheView>& previous_;
  Query select_;
  std::vector<Bytes> stored_;
  CacheHeader header_;
  std::vector<PictureId> ids_;
  std::vector<std::int64_t> revisions_;
  std::vector<std::uint64_t> present_;
  std::vector<std::int64_t> local_starts_;
  RowVector steps_;
};

std::optional<CacheView> OpenCache(const std::filesystem::path& path, const CacheLayout& layout) {
  try {
    constexpr std::size_t kAlwaysChecked = 8 << 20;  // About a millisecond.
    MappedFile file(path);
    if (!MatchesChecksum(path, file, kAlwaysChecked)) return std::nullopt;
    std::optional<CacheView> view = ViewCache(file, layout);
    // Rows are copied from an outdated file, and damage must not pass on with them.
    const bool outdated = view && view->header.revision != layout.revision;
    return outdated && !MatchesChecksum(path, file, SIZE_MAX) ? std::nullopt : view;
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

}  // namespace

void CacheLayout::Add(const IndexSegment& segment, const Encoder& encoder) {
  const SignatureShape shape = encoder.Shape();
  columns.push_back({segment.family, segment.id, shape, values, codewords, local_slots,
                     segment.IsCurrent() ? encoder.local : nullptr});
  values += shape.values;
  codewords += shape.codewords;
  local_slots += shape.local_values > 0 ? 1 : 0;
  const std::array<std::int64_t, 4> parts = {
      kCacheFormat, static_cast<std::int64_t>(segment.family), segment.id, segment.trained_at};
  key = XXH3_64bits_withSeed(parts.data(), sizeof parts, key);
}

std::optional<std::uint32_t> CacheView::Find(PictureId picture) const {
  const auto found = std::ranges::lower_bound(rows_by_id, picture, {},
                                              [&](std::uint32_t row) { return ids[row]; });
  if (found == rows_by_id.end() || ids[*found] != picture) return std::nullopt;
  return *found;
}

SignatureView CacheView::Part(const CacheLayout& layout, const CacheColumn& column,
                              std::uint32_t row) const {
  const SignatureShape& shape = column.shape;
  const std::int64_t* starts = local_starts + row * layout.local_slots + column.local_slot;
  const bool has_local = shape.local_values > 0;
  return {{values + row * layout.values + column.first_value, 1, shape.values},
          {memberships + row * layout.codewords + column.first_codeword, 1, shape.codewords},
          {has_local ? local + starts[0] : nullptr,
           has_local ? (starts[1] - starts[0]) / shape.local_values : 0, shape.local_values}};
}

std::filesystem::path CachePath(const Collection& collection) {
  return std::filesystem::path(collection.File()) += ".cache";
}

CacheView OpenOrWriteCache(const Collection& collection, const CacheLayout& layout,
                           const Job& job) {
  const std::filesystem::path path = CachePath(collection);
  const std::optional<CacheView> previous = OpenCache(path, layout);
  if (previous && previous->header.revision == layout.revision) return *previous;
  try {
    RemoveWithChecksum(path);  // Those who have the old file mapped keep it.
    CacheView view =
        CacheWriter(OutputFile::CreatePrivate(path), collection, layout, previous).Write(job);
    WriteChecksum(path, view.file);
    return view;
  } catch (const std::system_error&) {  // The disk is full or read-only.
    RemoveWithChecksum(path);
    return CacheWriter(OutputFile::CreateInMemory(), collection, layout, previous).Write(job);
  }
}

}  // namespace akin
