#pragma once

#include <memory>

#include "core/search/picture_axis.h"
#include "core/search/place_axis.h"
#include "core/search/result.h"

namespace akin {

// All that one round can go by, standardised over random pictures. First come the axes learned from
// the examples: whole pictures, their look, places and words. The measures of the look follow, and
// then the codewords that the relevant marks share.
class OriginalAxes {
 public:
  explicit OriginalAxes(const Round& round);

  Eigen::Index Count() const { return std::ssize(terms_); }
  const AxisTerm& TermOf(Eigen::Index axis) const { return terms_[axis]; }
  // Rows by axes.
  Matrix Values(std::span<const TableRow> rows) const;
  const Matrix& ValuesOfRandom() const { return random_; }
  // The examples that are whole pictures or marks, and then random pictures as faintly irrelevant.
  AxisSample Sample() const;
  // For slopes along the axes.
  FirstPass Gradient(const RowVector& slopes) const;
  std::vector<float> Scan(const FirstPass& pass, std::size_t rows) const;

  // The places are learned again, with these results as faintly relevant besides.
  void Expand(std::span<const TableRow> guesses, float weight);

  float ModelShare() const { return model_share_; }
  bool GoesByModels() const { return model_share_ > 0; }
  // Which axis is the similarity of whole pictures, if some relevant example is a picture.
  std::optional<Eigen::Index> Whole() const {
    return whole_ != nullptr ? std::optional(0) : std::nullopt;
  }
  // The families' weights in the similarity of whole pictures.
  const Blocks& Weights() const { return whole_ != nullptr ? whole_->Weights() : start_; }
  // Null unless that axis is one.
  const PlaceAxis* PlacesOf(Eigen::Index axis) const;
  const Matrix& ExampleSignatures() const { return examples_; }
  Matrix SignaturesOf(std::span<const TableRow> rows) const;

 private:
  void Add(std::unique_ptr<Axis> axis, const AxisTerm& term, float log_prior = 0);
  void AddLearned(std::unique_ptr<Axis> axis, const AxisTerm& term, float prior, float deviation);
  void AddPictureAxes();
  void AddPlaceAxes();
  void AddPlainAxes();
  void Standardise();
  bool SomeRowsLack() const;
  Matrix RawValues(std::span<const TableRow> rows, const Matrix& signatures) const;
  Matrix Standardised(Matrix raw) const;

  const Round& round_;
  const SignatureTable& table_;
  const Blocks start_;
  const float model_share_;  // From 0 to 1: how far the models' places take over.
  const std::vector<TableRow> background_rows_;
  const Matrix background_;
  Matrix examples_;

  std::vector<std::unique_ptr<Axis>> axes_;
  std::vector<AxisTerm> terms_;
  std::vector<float> log_priors_;
  std::vector<float> priors_;  // Of the learned axes' coefficients, like the deviations.
  std::vector<float> deviations_;
  const PictureAxis* whole_ = nullptr;
  RowVector means_;
  RowVector scales_;
  Matrix marks_;  // Standardised, like the random pictures.
  Matrix random_;
};

}  // namespace akin
