#pragma once

#include <vector>

#include "core/ml/feedback/published_method.h"
#include "core/search/search_index.h"

namespace akin {

// Some examples with their signatures.
struct ExampleSet {
  std::vector<const Example*> examples;
  std::vector<std::shared_ptr<const ExampleSignature>> signatures;

  Eigen::Index Size() const { return std::ssize(examples); }
  const Signature& At(Eigen::Index i) const { return signatures[i]->signature; }
};

struct Examples {
  ExampleSet relevant;  // The query first.
  ExampleSet irrelevant;
  ExampleSet unwanted;         // The query's negated words.
  std::vector<TableRow> rows;  // Of the pictures in the table that they are or stand for, sorted.
  FamilySet families;          // Those that some relevant example has.
  Eigen::Index in_query = 0;   // How many of the relevant ones.

  // These three go through the relevant examples and then the irrelevant ones.
  Eigen::Index Size() const { return relevant.Size() + irrelevant.Size(); }
  const Example& At(Eigen::Index i) const;
  const ExampleSignature& SignatureAt(Eigen::Index i) const;

  Eigen::Index Marks() const { return Size() - in_query; }
  Eigen::Index RelevantPictures() const;
  bool AsksByWholePicture() const;
  bool HasPart() const;
  bool HasWords() const;
};

// Describes what the table lacks. Throws Error if the request has nothing to go by, or an example
// that is both relevant and irrelevant. The request must outlive the result.
Examples ResolveExamples(const SearchIndex& index, const SearchRequest& request, const Job& job);

}  // namespace akin
