#include "core/store/filter/blocks.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <sqlite3.h>
#include <xxhash.h>

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "core/store/connection.h"
#include "core/store/damage.h"
#include "core/store/filter/terms.h"

namespace akin {
namespace {

template <typename Number>
void AppendNumber(std::string& bytes, Number number) {
  bytes.append(reinterpret_cast<const char*>(&number), sizeof number);
}

std::string_view TakeBytes(std::string_view& bytes, std::size_t count) {
  if (bytes.size() < count) throw CollectionDamaged();
  return std::exchange(bytes, bytes.substr(count)).substr(0, count);
}

template <typename Number>
Number TakeNumber(std::string_view& bytes) {
  Number number;
  TakeBytes(bytes, sizeof number).copy(reinterpret_cast<char*>(&number), sizeof number);
  return number;
}

// For each distinct value: its length (32 bits) and its bytes, and then the number of its pictures
// and their places in the block (16 bits each).
std::string PackBlock(const Collection& collection, BlockNumber block, const FilterField& field) {
  std::unordered_map<std::string, std::vector<std::uint16_t>> places_of;
  Query row(collection,
            fmt::format("WITH field (picture, value) AS ({}) "
                        "SELECT * FROM field WHERE picture BETWEEN ? AND ?",
                        field.rows),
            block * kBlockSize, block * kBlockSize + kBlockSize - 1);
  for (std::string value; row.Next(); value.clear()) {
    field.HoldsNumbers() ? AppendNumber(value, row.Real(1).value_or(0)) : void(value = row.View(1));
    std::vector<std::uint16_t>& places = places_of[value];
    const auto place = static_cast<std::uint16_t>(row.Integer(0) % kBlockSize);
    if (places.empty() || places.back() != place) places.push_back(place);
  }
  std::string bytes;
  for (const auto& [stated, places] : places_of) {
    const std::string value = field.HoldsNumbers() ? stated : FoldForSearch(stated);
    AppendNumber<std::uint32_t>(bytes, value.size());
    bytes += value;
    AppendNumber<std::uint16_t>(bytes, places.size());
    for (const std::uint16_t place : places) AppendNumber(bytes, place);
  }
  return bytes;
}

BlockMask MatchPacked(std::string_view bytes, const ValueTest& passes) {
  BlockMask matching;
  while (!bytes.empty()) {
    const std::string_view value = TakeBytes(bytes, TakeNumber<std::uint32_t>(bytes));
    std::string_view places =
        TakeBytes(bytes, sizeof(std::uint16_t) * TakeNumber<std::uint16_t>(bytes));
    if (!passes(value)) continue;
    while (!places.empty()) matching[TakeNumber<std::uint16_t>(places) % kBlockSize] = true;
  }
  return matching;
}

std::uint64_t ChecksumOfBlock(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

// The row's columns are `data` and `checksum`.
std::string_view IntactBlock(const Query& row) {
  if (ChecksumOfBlock(row.View(0)) != static_cast<std::uint64_t>(row.Integer(1)))
    throw CollectionDamaged();
  return row.View(0);
}

std::vector<BlockNumber> IncompleteBlocks(const Collection& collection) {
  const ReadTransaction snapshot(collection);
  std::vector<BlockNumber> blocks = BlocksWithPictures(collection);
  Query stored(collection, "SELECT count(*) FROM filter_blocks WHERE block = ?");
  std::erase_if(blocks, [&](BlockNumber block) {
    return stored.Restart(block).FirstInteger() == std::ssize(FilterFields()) + 1;
  });
  return blocks;
}

void CompleteBlock(Collection& collection, BlockNumber block) {
  WriteTransaction transaction(collection);
  const auto store = [&](const FilterField& field) {
    const std::string name(field.name);
    if (Query(collection, "SELECT 1 FROM filter_blocks WHERE block = ? AND field = ?", block, name)
            .Next()) {
      return;
    }
    const std::string bytes = PackBlock(collection, block, field);
    Execute(collection, "INSERT INTO filter_blocks VALUES (?, ?, ?, ?)", block, name, Blob{bytes},
            ChecksumOfBlock(bytes));
  };
  store(kEveryPicture);
  std::ranges::for_each(FilterFields(), store);
  transaction.Commit();
}

}  // namespace

double NumberOfValue(std::string_view value) { return TakeNumber<double>(value); }

std::vector<BlockNumber> BlocksWithPictures(const Collection& collection) {
  std::vector<BlockNumber> blocks;
  Query first(collection, "SELECT id FROM pictures WHERE id >= ? ORDER BY id LIMIT 1", 0);
  while (first.Next()) {
    blocks.push_back(first.Integer(0) / kBlockSize);
    first.Restart((blocks.back() + 1) * kBlockSize);
  }
  return blocks;
}

BlockReader::BlockReader(const Collection& collection)
    : collection_(collection),
      snapshot_(collection),
      stored_(collection,
              "SELECT data, checksum FROM filter_blocks WHERE block = ? AND field = ?") {}

BlockMask BlockReader::Matching(BlockNumber block, const FilterField& field,
                                const ValueTest& passes) {
  if (stored_.Restart(block, std::string(field.name)).Next()) {
    return MatchPacked(IntactBlock(stored_), passes);
  }
  return MatchPacked(PackBlock(collection_, block, field), passes);
}

void RefreshFilterBlocks(Collection& collection, const Job& job) try {
  if (sqlite3_get_autocommit(collection.Database().getHandle()) == 0) return;
  collection.Statements().blocks_dropped = false;
  for (const BlockNumber block : IncompleteBlocks(collection)) {
    job.ThrowIfCancelled();
    CompleteBlock(collection, block);
  }
} catch (const Error&) {
  return;  // The change that this follows is saved, and filters are right without it.
}

void CheckFilterBlocks(const Collection& collection) {
  for (Query row(collection, "SELECT data, checksum FROM filter_blocks"); row.Next();)
    IntactBlock(row);
}

BulkChange::BulkChange(Collection& collection) : connection_(collection.Statements()) {
  ++connection_.bulk_changes;
}

BulkChange::~BulkChange() { --connection_.bulk_changes; }

}  // namespace akin
