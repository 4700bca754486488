#include "core/search/first_pass.h"

#include <algorithm>

#include "core/base/parallel.h"
#include "core/base/vectorise.h"

namespace akin {
namespace {

AKIN_VECTORISED float BestOfCodewords(const CodewordSet& codewords, const float* scores) {
  float best = scores[codewords[0]];
#pragma omp simd reduction(max : best)
  for (std::size_t i = 0; i < std::tuple_size_v<CodewordSet>; ++i) {
    best = scores[codewords[i]] > best ? scores[codewords[i]] : best;
  }
  return best;
}

}  // namespace

std::vector<float> FirstPass::Run(const SignatureTable& table, std::size_t rows,
                                  const std::function<float(FamilySet)>& stretch) const {
  constexpr std::size_t kRowsTogether = 8192;
  std::vector<float> scores = table.Scan(direction, rows);
  ParallelBlocks(scores.size(), kRowsTogether, [&](TableRow begin, TableRow count) {
    for (TableRow row = begin; stretch && row < begin + count; ++row) {
      scores[row] *= stretch(table.Present(row));
    }
    for (const CodewordTerm& term : terms) {
      const auto codewords_of = table.Codewords(term.family);
      const bool in_all = table.PresentInAll()[term.family];
      const float usual = std::max(term.scores.maxCoeff() / 2, 0.0F);
      for (TableRow row = begin; row < begin + count; ++row) {
        const bool present = in_all || table.Present(row)[term.family];
        scores[row] += term.weight *
                       (present ? BestOfCodewords(codewords_of(row), term.scores.data()) : usual);
      }
    }
  });
  return scores;
}

}  // namespace akin
