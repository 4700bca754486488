#pragma once

#include <vector>

#include "core/index/table.h"

namespace akin {

// A rough score that can be had for every picture: a dot product with the sketch of its signature,
// plus, for each term, the best score among the codewords of its places.
struct FirstPass {
  struct CodewordTerm {
    FamilyIndex family = 0;
    Vector scores;  // By codeword.
    float weight = 1;
  };

  // For the first `rows`. With `stretch`, the dot product is multiplied by its value for the
  // families that a row has.
  std::vector<float> Run(const SignatureTable& table, std::size_t rows,
                         const std::function<float(FamilySet)>& stretch) const;

  RowVector direction;
  std::vector<CodewordTerm> terms;
};

}  // namespace akin
