#include "core/search/picture_axis.h"

#include <cmath>

namespace akin {
namespace {

std::vector<Eigen::Index> PicturesAmong(const ExampleSet& set, Eigen::Index first) {
  std::vector<Eigen::Index> pictures;
  for (Eigen::Index i = 0; i < set.Size(); ++i) {
    if (set.examples[i]->words.empty()) pictures.push_back(first + i);
  }
  return pictures;
}

}  // namespace

PictureAxis::PictureAxis(const Examples& examples, const Matrix& signatures,
                         const Matrix& background, Blocks blocks, const KernelOptions& options,
                         bool reweigh)
    : examples_(signatures.rows()),
      relevant_(PicturesAmong(examples.relevant, 0)),
      irrelevant_(PicturesAmong(examples.irrelevant, examples.relevant.Size())),
      blocks_(reweigh ? Reweighed(std::move(blocks), signatures(relevant_, Eigen::all),
                                  signatures(irrelevant_, Eigen::all), background)
                      : std::move(blocks)),
      ridge_(Weighted(signatures(relevant_, Eigen::all), blocks_),
             Weighted(signatures(irrelevant_, Eigen::all), blocks_), Weighted(background, blocks_),
             options) {}

Vector PictureAxis::Values(std::span<const TableRow> /*rows*/, const Matrix& signatures) const {
  return ridge_.Values(Weighted(signatures, blocks_));
}

Vector PictureAxis::HeldOut() const {
  Vector values = Vector::Constant(examples_, kNoValue);
  values(relevant_) = ridge_.HeldOut().head(std::ssize(relevant_));
  values(irrelevant_) = ridge_.HeldOut().tail(std::ssize(irrelevant_));
  return values;
}

void PictureAxis::AddTo(FirstPass& pass, float slope) const {
  const RowVector gradient = slope * ridge_.Gradient();
  for (Eigen::Index first = 0; const FamilyBlock& block : blocks_) {
    block.Of(pass.direction) += std::sqrt(block.weight) * gradient.segment(first, block.size);
    first += block.size;
  }
}

}  // namespace akin
