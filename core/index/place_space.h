#pragma once

#include <array>

#include "core/index/signature.h"

namespace akin {

// The codewords of one picture's places, each once, repeated to fill the array. The last
// places' are kept if there are more.
using CodewordSet = std::array<std::uint16_t, 32>;

// One picture's places as a signature holds them, one row each: a header of 8 bytes, and then the
// place's vector at four bits a value.
using PlaceRows = Eigen::Ref<const Rows<std::int8_t>>;

Area BoxOfPlace(const PlaceRows& places, Eigen::Index place);
int CodewordOfPlace(const PlaceRows& places, Eigen::Index place);
// Of the place's vector before it was brought to unit length, where the mean is 1.
Vector LengthsOfPlaces(const PlaceRows& places);
CodewordSet CodewordsOf(const PlaceRows& places);

// What a collection's places of one family have in common. Their vectors are of unit length.
class PlaceSpace {
 public:
  PlaceSpace() = default;
  // `rows` are projected, and of any length. `sizes` parts them into pictures.
  PlaceSpace(Matrix rows, std::span<const Eigen::Index> sizes, std::span<const int> codewords,
             Eigen::Index codebook_size);
  static PlaceSpace Load(const NamedMatrices& matrices);  // Empty if they hold none.
  void Save(NamedMatrices& matrices) const;

  Eigen::Index Size() const { return steps_.size(); }  // Values in a vector.
  Eigen::Index RowBytes() const;
  float MeanLength() const { return mean_length_; }
  const Matrix& Centres() const { return centres_; }  // The mean of each codeword's places.
  const Matrix& Prior() const { return prior_; }      // See InstancePrior.

  void Append(Bytes& bytes, const Matrix& rows, std::span<const Place> places,
              std::span<const int> codewords) const;
  Matrix Vectors(const PlaceRows& places) const;

  // A direction, scaled so that it can be multiplied with packed vectors.
  struct Probe {
    Vector DotProducts(const PlaceRows& places) const;

    Eigen::RowVectorX<std::int16_t> weights;
    float unit = 0;
    float offset = 0;  // In units.
  };
  Probe ProbeOf(const RowVector& direction) const;

 private:
  RowVector steps_;  // Between the 16 levels of each value.
  float mean_length_ = 1;
  Matrix centres_;
  Matrix prior_;
};

}  // namespace akin
