#pragma once

#include "core/search/axis.h"

namespace akin {

// Goes by the place in a picture that lies furthest along a direction in one family's space.
class PlaceAxis : public Axis {
 public:
  Vector Values(std::span<const TableRow> rows, const Matrix& signatures) const final;
  void AddTo(FirstPass& pass, float slope) const final;

  FamilyIndex Family() const { return family_; }
  // The best place, with the places around it that do nearly as well. Null if the row has none.
  std::optional<Area> Where(TableRow row) const;
  // How much each of JSEG's regions speaks for the picture, from 0 to 1.
  std::vector<float> RegionsThatCount(TableRow row) const;

 protected:
  PlaceAxis(const Round& round, FamilyIndex family);

  // Those of a picture's places that the options leave in.
  Rows<std::int8_t> Searched(Rows<std::int8_t> places) const;
  void PointAlong(const RowVector& direction);
  const RowVector& Direction() const { return direction_; }
  float Shape(float cosine) const;
  virtual Vector ScoresOf(const PlaceRows& places) const { return probe_.DotProducts(places); }
  virtual float Pool(const Vector& scores) const = 0;

  const Round& round_;
  const SignatureTable& table_;
  const FamilyIndex family_;
  const PlaceSpace& space_;

 private:
  RowVector direction_;
  PlaceSpace::Probe probe_;
};

// The direction of the place that the relevant examples share and the irrelevant ones lack.
class InstanceAxis final : public PlaceAxis {
 public:
  InstanceAxis(const Round& round, FamilyIndex family);

  // Learns again, with these results as faintly relevant besides.
  void Expand(std::span<const TableRow> guesses, float weight);
  Vector HeldOut() const override { return held_out_; }

 private:
  float Pool(const Vector& scores) const override;

  std::vector<Bag> bags_;
  Vector held_out_;
};

// How well some words fit a picture, as their model's own cosine: two thirds by its best place and
// one third by the whole. Unlike the other axes', its values mean the same in every collection.
class WordsAxis final : public PlaceAxis {
 public:
  WordsAxis(const Round& round, FamilyIndex family, const ExampleSignature& words);

  Vector HeldOut() const override;

 private:
  Vector ScoresOf(const PlaceRows& places) const override;
  float Pool(const Vector& scores) const override;

  float offset_;
};

}  // namespace akin
