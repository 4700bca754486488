#include "core/search/place_axis.h"

#include <algorithm>

#include "core/features/jseg_regions.h"

namespace akin {
namespace {

using Eigen::Index;

cv::Rect2f RectOf(const Area& area) { return {area.x, area.y, area.width, area.height}; }

}  // namespace

PlaceAxis::PlaceAxis(const Round& round, FamilyIndex family)
    : round_(round),
      table_(round.index.Table()),
      family_(family),
      space_(*table_.EncoderOf(family).local->Places()) {}

Rows<std::int8_t> PlaceAxis::Searched(Rows<std::int8_t> places) const {
  if (round_.options.regions) return places;
  return places.bottomRows(
      std::min<Index>(Extractors()[family_].signature.extra_places, places.rows()));
}

void PlaceAxis::PointAlong(const RowVector& direction) {
  direction_ = direction;
  probe_ = space_.ProbeOf(direction);
}

// Some region of most pictures is roughly like any other in colour and texture, so without a model
// only a close match counts.
float PlaceAxis::Shape(float cosine) const {
  if (Extractors()[family_].IsPretrained()) return cosine;
  return std::exp(round_.options.places.closeness * (cosine - 1));
}

Vector PlaceAxis::Values(std::span<const TableRow> rows, const Matrix& /*signatures*/) const {
  return Vector::NullaryExpr(std::ssize(rows), [&](Index i) {
    const Rows<std::int8_t> places = Searched(table_.Local(rows[i], family_));
    return places.rows() == 0 ? kNoValue : Shape(Pool(ScoresOf(places)));
  });
}

// A model's whole picture is one of its places, so the direction has a twin among the signatures.
void PlaceAxis::AddTo(FirstPass& pass, float slope) const {
  const bool has_whole = Extractors()[family_].signature.extra_places > 0;
  const float by_whole = has_whole ? round_.options.first_pass.whole_share : 0;
  if (round_.options.codebook) {
    Vector scores = space_.Centres() * direction_.transpose();
    for (float& score : scores) score = Shape(score);
    pass.terms.push_back({family_, std::move(scores), slope * (1 - by_whole)});
  }
  if (!has_whole) return;
  const Encoder& encoder = table_.EncoderOf(family_);
  const RowVector twin =
      encoder.reduction.ProjectDirection(direction_ * encoder.local->Projection()->basis);
  table_.BlockOf(family_).Of(pass.direction) +=
      slope * by_whole * direction_.norm() * twin.normalized();
}

std::optional<Area> PlaceAxis::Where(TableRow row) const {
  const Rows<std::int8_t> places = Searched(table_.Local(row, family_));
  if (places.rows() == 0) return std::nullopt;
  const bool has_whole = Extractors()[family_].signature.extra_places > 0 && places.rows() > 1;
  const Vector scores = ScoresOf(places).head(places.rows() - (has_whole ? 1 : 0));
  Index best = 0;
  const float highest = scores.maxCoeff(&best);
  const float least = std::lerp(highest, scores.minCoeff(), round_.options.places.where_reach);
  const cv::Rect2f core = RectOf(BoxOfPlace(places, best));
  cv::Rect2f box = core;
  for (Index place = 0; place < scores.size(); ++place) {
    const cv::Rect2f other = RectOf(BoxOfPlace(places, place));
    if (scores[place] >= least && !(other & core).empty()) box |= other;
  }
  return Area{box.x, box.y, box.width, box.height};
}

std::vector<float> PlaceAxis::RegionsThatCount(TableRow row) const {
  const Rows<std::int8_t> places = table_.Local(row, family_);
  const Index regions = places.rows() - Extractors()[family_].signature.extra_places;
  if (regions <= 0 || !ListsRegions(family_)) return {};
  Vector scores = ScoresOf(places).head(regions).cwiseMax(0).cwiseAbs2();
  scores /= std::max(scores.maxCoeff(), 1e-12F);
  return {scores.begin(), scores.end()};
}

// A part or words is a bag of one, which also says where to look first in the other bags.
InstanceAxis::InstanceAxis(const Round& round, FamilyIndex family)
    : PlaceAxis(round, family), held_out_(Vector::Constant(round.examples.Size(), kNoValue)) {
  const Examples& examples = round.examples;
  RowVector start = RowVector::Zero(space_.Size());
  std::vector<Index> taught_by;
  for (Index i = 0; i < examples.Size(); ++i) {
    const ExampleSignature& example = examples.SignatureAt(i);
    Bag bag{.relevant = i < examples.relevant.Size()};
    if (const auto own = example.places.find(family); own != example.places.end()) {
      bag.instances = own->second.normalized();
      bag.weight = i < examples.in_query ? round.options.places.query_weight : 1;
      if (bag.relevant) start += bag.instances;
    } else if (example.signature.local.contains(family)) {
      bag.instances = space_.Vectors(Searched(example.signature.local.at(family)));
    }
    if (bag.instances.rows() == 0) continue;
    bags_.push_back(std::move(bag));
    taught_by.push_back(i);
  }
  const InstanceRidge ridge(bags_, space_.Prior(), start.normalized(), round.options.places.ridge);
  held_out_(std::span(taught_by)) = ridge.held_out.unaryExpr([&](float s) { return Shape(s); });
  PointAlong(ridge.direction);
}

void InstanceAxis::Expand(std::span<const TableRow> guesses, float weight) {
  for (const TableRow row : guesses) {
    const Rows<std::int8_t> places = Searched(table_.Local(row, family_));
    if (places.rows() > 0) bags_.push_back({space_.Vectors(places), true, weight});
  }
  PointAlong(
      InstanceRidge(bags_, space_.Prior(), Direction(), round_.options.places.ridge).direction);
}

float InstanceAxis::Pool(const Vector& scores) const {
  return SoftMaximum(scores, round_.options.places.ridge.sharpness);
}

WordsAxis::WordsAxis(const Round& round, FamilyIndex family, const ExampleSignature& words)
    : PlaceAxis(round, family), offset_(words.offset) {
  PointAlong(words.places.at(family));
}

Vector WordsAxis::HeldOut() const {
  return Vector::NullaryExpr(round_.examples.Size(), [&](Index i) {
    const auto& local = round_.examples.SignatureAt(i).signature.local;
    return local.contains(family_) ? Pool(ScoresOf(Searched(local.at(family_)))) : kNoValue;
  });
}

Vector WordsAxis::ScoresOf(const PlaceRows& places) const {
  return PlaceAxis::ScoresOf(places).array() * LengthsOfPlaces(places).array() + offset_;
}

float WordsAxis::Pool(const Vector& scores) const {
  const WordsOptions& options = round_.options.words;
  return std::lerp(SoftMaximum(scores, options.sharpness), scores[scores.size() - 1],
                   options.whole_share);
}

}  // namespace akin
