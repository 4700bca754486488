#include "core/index/encoder.h"

#include "core/base/parallel.h"
#include "core/store/packing.h"

namespace akin {

Encoder Encoder::Load(const NamedMatrices& matrices) {
  return {LocalEncoder::Load(matrices), Pca::Load("reduction", matrices),
          !matrices.contains("measures")};
}

NamedMatrices Encoder::Save() const {
  NamedMatrices matrices;
  local->Save(matrices);
  reduction.Save("reduction", matrices);
  if (!unit_length) matrices["measures"] = Matrix::Ones(1, 1);
  return matrices;
}

SignatureShape Encoder::Shape() const {
  SignatureShape shape = local->Shape();
  shape.values = reduction.Size();
  return shape;
}

Bytes Encoder::Encode(const FeatureSet& features) const {
  SignatureBatch batch(*this, 1);
  batch.Add(0, features);
  Bytes signature = batch.Finish().front();
  local->AppendUnstored(features, signature);
  return signature;
}

void Encoder::Fit(const Matrix& global_vectors, const SignatureOptions& options) {
  unit_length = options.measures.empty();
  reduction = unit_length ? FitPca(global_vectors, {.size = options.size, .whitening = kWhitening})
                          : FitStandardisation(global_vectors);
  reduction.basis = RoundedAsPacked(reduction.basis);  // As later pictures will meet it.
}

void SignatureBatch::Add(std::size_t position, const FeatureSet& features) {
  const RowVector global = encoder_.local->Encode(features, tails_[position]);
  if (globals_.size() == 0) globals_.resize(std::ssize(tails_), global.size());
  CV_Assert(global.size() == globals_.cols());
  globals_.row(position) = global;
}

std::vector<Bytes> SignatureBatch::Finish() const {
  std::vector<Bytes> signatures(tails_.size());
  ParallelBlocks(signatures.size(), 64, [&](std::size_t begin, std::size_t count) {
    Matrix reduced = encoder_.reduction.Project(globals_.middleRows(begin, count));
    if (encoder_.unit_length) NormaliseRows(reduced);
    for (std::size_t i = begin; i < begin + count; ++i) {
      AppendRounded(signatures[i], kSignatureScale * reduced.row(i - begin));
      signatures[i].insert(signatures[i].end(), tails_[i].begin(), tails_[i].end());
    }
  });
  return signatures;
}

}  // namespace akin
