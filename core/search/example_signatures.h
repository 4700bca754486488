#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "core/index/table.h"
#include "core/store/search_request.h"

namespace akin {

// All that search knows of an example.
struct ExampleSignature {
  // Of a part: its picture's, with its own memberships. Of words: zeros, with their family present.
  Signature signature;
  // Of a part or words, by family: the one vector that stands for it among the places.
  std::map<FamilyIndex, RowVector> places;
  float offset = 0;  // Of words: their cosine with a place is offset + length * (vector . place).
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
  ExampleSignature EncodeWords(const std::string& words) const;
  ExampleSignature EncodePart(const Example& example, Description& picture) const;

  const Collection& collection_;
  const SignatureTable& table_;
  std::mutex mutex_;
  std::map<std::uint64_t, std::shared_ptr<const ExampleSignature>> computed_;
};

}  // namespace akin
