#pragma once

#include <functional>
#include <vector>

#include "core/base/job.h"
#include "core/ml/codebook/gaussian_mixture.h"

// The number of codewords, by mutual information (Li, Dai and Xu, section 3).
namespace akin {

// Each component's mutual information with all the others. With the rows' posteriors g,
//   I(i) = sum_{j != i} p_ij ln(p_ij / (c p_i p_j)),   p_i = mean g_i,   p_ij = mean g_i g_j.
// It is positive where a component shares over c times the rows that chance would give it.
Vector ComponentInformation(const MatrixView& posteriors, float allowance);

// Grows `mixture`, which may be empty, to this size.
GaussianMixture FitCodewords(const GaussianMixture& mixture, const MatrixView& rows,
                             Eigen::Index size, const Job& job);

struct CodebookCandidate {
  GaussianMixture mixture;
  double independent_share = 0;  // Of the components, those with I <= 0 (Li's Table 1).
  bool accepted = false;         // It is the first, or it and all before it passed the rule.
};

// Fits mixtures of rising size, at most 1,000, for as long as `visit` returns true. Information is
// measured on rows held back from EM: a component fitted to few rows seems to share none of them.
void VisitCodebookCandidates(const MatrixView& rows, const Job& job,
                             const std::function<bool(const CodebookCandidate&)>& visit);

// Li's Figure 1: grows the mixture while at least 95% of its components are independent, and
// returns the last that was accepted.
GaussianMixture FitMixtureByInformation(const MatrixView& rows, const Job& job);

}  // namespace akin
