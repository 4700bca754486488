#pragma once

#include <bitset>
#include <functional>
#include <string_view>
#include <vector>

#include "core/base/job.h"
#include "core/store/filter/fields.h"
#include "core/store/query.h"

// SQLite takes seconds to scan a million rows, so the collection also keeps each field packed, for
// blocks of consecutive ids. Triggers delete the blocks that a change touches. A block that is
// missing is read from the tables, so refreshing them is a matter of speed alone.
namespace akin {

inline constexpr PictureId kBlockSize = 1024;  // Also in the triggers of schema.h.
using BlockNumber = std::int64_t;              // id / kBlockSize
using BlockMask = std::bitset<kBlockSize>;     // By id % kBlockSize.

// A value is text that is folded for search, or else the bytes of a number.
using ValueTest = std::function<bool(std::string_view)>;
double NumberOfValue(std::string_view value);

std::vector<BlockNumber> BlocksWithPictures(const Collection& collection);

// Sees one state of the collection while it lives.
class BlockReader {
 public:
  explicit BlockReader(const Collection& collection);

  // The pictures of the block that have a value which passes.
  BlockMask Matching(BlockNumber block, const FilterField& field, const ValueTest& passes);

 private:
  const Collection& collection_;
  ReadTransaction snapshot_;
  Query stored_;
};

// Stores the blocks that are missing. Does nothing inside a transaction, or on a full disk. A
// commit that has dropped blocks calls it.
void RefreshFilterBlocks(Collection& collection, const Job& job = {});

void CheckFilterBlocks(const Collection& collection);  // Throws CollectionDamaged.

// While it lives, commits leave the blocks missing: a long job refreshes them when it sees fit.
class BulkChange {
 public:
  explicit BulkChange(Collection& collection);
  BulkChange(const BulkChange&) = delete;
  BulkChange& operator=(const BulkChange&) = delete;
  ~BulkChange();

 private:
  Connection& connection_;
};

}  // namespace akin
