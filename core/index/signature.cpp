#include "core/index/signature.h"

#include "core/store/damage.h"

namespace akin {

SignatureView SignatureView::Parse(std::span<const std::uint8_t> bytes,
                                   const SignatureShape& shape) {
  const auto [values, codewords, local_values] = shape;
  const Eigen::Index rest = std::ssize(bytes) - values - codewords;
  const Eigen::Index places = local_values > 0 ? rest / local_values : 0;
  if (rest < 0 || rest != places * local_values) {
    throw CollectionDamaged();
  }
  const auto* as_signed = reinterpret_cast<const std::int8_t*>(bytes.data());
  return {{as_signed, 1, values},
          {bytes.data() + values, 1, codewords},
          {as_signed + values + codewords, places, local_values}};
}

void AppendRounded(Bytes& bytes, const MatrixView& values) {
  const Rows<std::int8_t> rounded = values.array().max(-127).min(127).rint().cast<std::int8_t>();
  bytes.insert(bytes.end(), rounded.data(), rounded.data() + rounded.size());
}

void Signature::Set(const FamilyBlock& block, const SignatureView& part) {
  present.set(block.family);
  block.Of(values) = part.values.cast<float>() * (1 / kSignatureScale);
  if (part.memberships.size() > 0) memberships[block.family] = part.memberships;
  if (part.local.size() > 0) local[block.family] = part.local;
}

}  // namespace akin
