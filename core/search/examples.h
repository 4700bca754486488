#pragma once

#include <optional>
#include <vector>

#include "core/ml/feedback/published_method.h"
#include "core/search/search_index.h"

namespace akin {

// The signatures of some examples. That of a part is the signature of its bounding rectangle, and
// that of words has only the block of their family.
struct ExampleSet {
  std::vector<const Example*> examples;
  Matrix values;  // One example a row, like the memberships.
  MembershipRows memberships;
  std::vector<Rows<std::int8_t>> regions;  // Of each whole picture.
  // How much each of those regions belongs to the example; empty unless it is a part.
  std::vector<Vector> region_weights;

  Eigen::Index Size() const { return values.rows(); }
};

struct Examples {
  ExampleSet relevant;  // The query first.
  ExampleSet irrelevant;
  std::vector<TableRow> rows;  // Of those that are in the table, sorted.
  FamilySet learned;           // The learned families that all examples and all rows have.

  bool HasPart() const;
  bool HasWords() const;
};

// Describes what the table lacks. Throws Error if the request has nothing to go by, too many
// examples, or one that is both relevant and irrelevant. The request must outlive the result.
Examples ResolveExamples(const SearchIndex& index, const SearchRequest& request);

}  // namespace akin
