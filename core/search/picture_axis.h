#pragma once

#include "core/search/axis.h"

namespace akin {

// Goes by the similarity of whole pictures in some families: a kernel ridge fit to the marks.
class PictureAxis final : public Axis {
 public:
  // `signatures` has a row for each example. One of the relevant ones must be a picture.
  PictureAxis(const Examples& examples, const Matrix& signatures, const Matrix& background,
              Blocks blocks, const KernelOptions& options, bool reweigh);

  Vector Values(std::span<const TableRow> rows, const Matrix& signatures) const override;
  Vector HeldOut() const override;
  void AddTo(FirstPass& pass, float slope) const override;

  // With the weights that the marks led to.
  const Blocks& Weights() const { return blocks_; }

 private:
  Eigen::Index examples_;
  std::vector<Eigen::Index> relevant_;  // The examples that are pictures.
  std::vector<Eigen::Index> irrelevant_;
  Blocks blocks_;
  KernelRidge ridge_;
};

}  // namespace akin
