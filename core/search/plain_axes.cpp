#include "core/search/plain_axes.h"

#include <algorithm>

#include "core/ml/selection/vote.h"

namespace akin {

Eigen::Index CodebookSize(const Round& round, FamilyIndex family) {
  return round.index.Table().EncoderOf(family).local->Places()->Centres().rows();
}

Vector CodewordAxis::Values(std::span<const TableRow> rows, const Matrix& /*signatures*/) const {
  const SignatureTable& table = round_.index.Table();
  const auto codewords_of = table.Codewords(family_);
  return Vector::NullaryExpr(std::ssize(rows), [&](Eigen::Index i) -> float {
    return table.Present(rows[i])[family_] &&
           std::ranges::count(codewords_of(rows[i]), codeword_) > 0;
  });
}

Vector CodewordAxis::HeldOut() const {
  return Vector::NullaryExpr(round_.examples.Size(), [&](Eigen::Index i) -> float {
    const auto& local = round_.examples.SignatureAt(i).signature.local;
    return local.contains(family_) &&
           std::ranges::count(CodewordsOf(local.at(family_)), codeword_) > 0;
  });
}

void CodewordAxis::AddTo(FirstPass& pass, float slope) const {
  pass.terms.push_back({family_, Vector::Unit(CodebookSize(round_, family_), codeword_), slope});
}

std::vector<int> SharedCodewords(const Round& round, FamilyIndex family,
                                 std::span<const TableRow> background, std::size_t count) {
  constexpr float kFewestPictures = 3;
  const auto tally = [](RowVector& counts, const CodewordSet& set) {
    counts(set) = RowVector(counts(set).array() + 1);  // Once for a codeword that is repeated.
  };
  RowVector relevant = RowVector::Zero(CodebookSize(round, family));
  RowVector random = RowVector::Ones(relevant.size());
  for (const auto& example : round.examples.relevant.signatures) {
    const auto& local = example->signature.local;
    if (local.contains(family)) tally(relevant, CodewordsOf(local.at(family)));
  }
  const auto half = round.examples.RelevantPictures() / 2;
  const float least = std::max<float>(kFewestPictures, half);
  if (relevant.maxCoeff() < least) return {};
  for (const TableRow row : background) tally(random, round.index.Table().Codewords(family)(row));
  std::vector<int> shared;
  for (const Eigen::Index codeword : BestFirst(relevant.cwiseQuotient(random))) {
    if (relevant[codeword] >= least && shared.size() < count) shared.push_back(codeword);
  }
  return shared;
}

}  // namespace akin
