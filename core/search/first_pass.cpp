#include "core/search/first_pass.h"

#include <algorithm>

#include "core/base/parallel.h"

namespace akin {
namespace {

// Up to four terms of one family, so that one look-up serves them all.
struct TermGroup {
  using Four = Eigen::Array4f;

  Four BestOf(const CodewordSet& codewords) const {
    Four even = scores[codewords[0]];
    Four odd = scores[codewords[1]];
    for (std::size_t i = 2; i < codewords.size(); i += 2) {
      even = even.max(scores[codewords[i]]);
      odd = odd.max(scores[codewords[i + 1]]);
    }
    return even.max(odd);
  }

  FamilyIndex family;
  std::vector<Four> scores;  // By codeword.
  Four weights = Four::Zero();
  Four usual = Four::Zero();  // For pictures that lack the family.
  Eigen::Index size = 0;
};

std::vector<TermGroup> Grouped(std::span<const FirstPass::CodewordTerm> terms) {
  std::vector<TermGroup> groups;
  for (const FirstPass::CodewordTerm& term : terms) {
    auto group = std::ranges::find_if(groups, [&](const TermGroup& other) {
      return other.family == term.family && other.size < other.weights.size();
    });
    if (group == groups.end()) {
      groups.push_back(
          {term.family, std::vector<TermGroup::Four>(term.scores.size(), TermGroup::Four::Zero())});
      group = groups.end() - 1;
    }
    const Eigen::Index lane = group->size++;
    for (Eigen::Index i = 0; i < term.scores.size(); ++i) group->scores[i][lane] = term.scores[i];
    group->weights[lane] = term.weight;
    group->usual[lane] = std::max(term.scores.maxCoeff() / 2, 0.0F);
  }
  return groups;
}

}  // namespace

std::vector<float> FirstPass::Run(const SignatureTable& table, std::size_t rows,
                                  const std::function<float(FamilySet)>& stretch) const {
  constexpr std::size_t kRowsTogether = 8192;
  std::vector<float> scores = table.Scan(direction, rows);
  const std::vector<TermGroup> groups = Grouped(terms);
  ParallelBlocks(scores.size(), kRowsTogether, [&](TableRow begin, TableRow count) {
    for (TableRow row = begin; stretch && row < begin + count; ++row) {
      scores[row] *= stretch(table.Present(row));
    }
    for (const TermGroup& group : groups) {
      const auto codewords_of = table.Codewords(group.family);
      const bool in_all = table.PresentInAll()[group.family];
      for (TableRow row = begin; row < begin + count; ++row) {
        const bool present = in_all || table.Present(row)[group.family];
        scores[row] +=
            (group.weights * (present ? group.BestOf(codewords_of(row)) : group.usual)).sum();
      }
    }
  });
  return scores;
}

}  // namespace akin
