#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/index/table.h"
#include "core/store/search_request.h"

namespace akin {

// All that search knows of an example. That of words has only the block of their family.
struct ExampleSignature {
  Signature signature;    // Of a part: its values and memberships are its bounding rectangle's.
  Vector region_weights;  // How much each region of the picture belongs to a part; else empty.
};

// Finds or computes the signatures of examples, and remembers those that it computed, so that a
// search embeds nothing twice. Any thread may use it.
class ExampleSignatures {
 public:
  ExampleSignatures(const Collection& collection, const SignatureTable& table)
      : collection_(collection), table_(table) {}

  // Null unless the table has it. With `complete`, also null if a model could add to it.
  std::shared_ptr<const ExampleSignature> FromTable(const Example& example, bool complete) const;
  std::shared_ptr<const ExampleSignature> Computed(const Example& example);

 private:
  ExampleSignature Compute(const Example& example) const;
  Signature EncodeWords(const std::string& words) const;

  const Collection& collection_;
  const SignatureTable& table_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<const ExampleSignature>> computed_;
};

}  // namespace akin
