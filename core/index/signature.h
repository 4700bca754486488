#pragma once

#include <bitset>
#include <cstdint>
#include <span>
#include <vector>

#include "core/base/matrix.h"
#include "core/base/types.h"
#include "core/features/families.h"

namespace akin {

template <typename T>
using Rows = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
template <typename T>
using RowsView = Eigen::Map<const Rows<T>>;

// By FamilyIndex.
using FamilySet = std::bitset<63>;

// The columns of a signature that hold one family: a vector of unit length, or zeros.
struct FamilyBlock {
  FamilyIndex family = 0;
  Eigen::Index offset = 0;
  Eigen::Index size = 0;
  float weight = 0;

  template <typename AnyMatrix>
  auto Of(AnyMatrix&& rows) const {
    return rows.middleCols(offset, size);
  }
};

// Two pictures' similarity is the sum over the blocks of weight * (a . b). The weights sum to 1.
using Blocks = std::vector<FamilyBlock>;

void NormaliseWeights(Blocks& blocks);

// The blocks side by side, each scaled so that a dot product is the similarity.
Matrix Weighted(const MatrixView& rows, const Blocks& blocks);

inline constexpr float kSignatureScale = 127;

// A region's row has this many values from its features, and as many again from the image model.
inline constexpr Eigen::Index kRegionVectorSize = 32;

struct SignatureShape {
  Eigen::Index values = 0;
  Eigen::Index codewords = 0;
  Eigen::Index region_values = 0;
};

// All that search knows of a picture, in the bytes that are stored.
class SignatureView {
 public:
  // Throws Error if the length does not fit the shape.
  SignatureView(std::span<const std::uint8_t> bytes, const SignatureShape& shape);

  // The family blocks, times kSignatureScale.
  RowsView<std::int8_t> Values() const { return {Signed(0), 1, shape_.values}; }
  RowsView<std::uint8_t> Memberships() const {
    return {bytes_.data() + shape_.values, 1, shape_.codewords};
  }
  // One region a row. Alike regions are near each other.
  RowsView<std::int8_t> Regions() const;

 private:
  const std::int8_t* Signed(Eigen::Index at) const {
    return reinterpret_cast<const std::int8_t*>(bytes_.data() + at);
  }

  std::span<const std::uint8_t> bytes_;
  SignatureShape shape_;
};

// `values` and `regions` are rounded as they are.
Bytes PackSignature(const RowVector& values, const Rows<std::uint8_t>& memberships,
                    const Matrix& regions);

}  // namespace akin
