#pragma once

#include <vector>

#include "core/base/job.h"
#include "core/codebook/gaussian_mixture.h"

namespace akin {

// Each component's mutual information with all the others. With the rows' posteriors g,
//   I(i) = sum_{j != i} p_ij ln(p_ij / (p_i p_j)),   p_i = mean g_i,   p_ij = mean g_i g_j.
// It is positive where a component shares more rows with others than chance would give it.
std::vector<double> ComponentInformation(const GaussianMixture& mixture, const MatrixView& rows,
                                         float temperature);

// The share of components with I <= 0, as the rule below measures it (Li's Table 1).
double IndependentShare(const GaussianMixture& mixture, const MatrixView& rows);

// The sizes that are tried for this many rows, rising.
std::vector<Eigen::Index> CandidateSizes(Eigen::Index rows);

// The mixture of the next candidate size; an empty one starts the series.
GaussianMixture NextMixture(const GaussianMixture& mixture, const MatrixView& rows,
                            Eigen::Index size, const Job& job);

// Li's Figure 1: grows the mixture while at least 95% of its components are independent, and
// returns the last that passed (or the first of all).
GaussianMixture FitMixtureByInformation(const MatrixView& rows, const Job& job);

}  // namespace akin
