#include "core/search/original_axes.h"

#include <algorithm>
#include <cmath>

#include "core/features/region_features.h"
#include "core/ml/selection/vote.h"
#include "core/models/model_info.h"
#include "core/search/plain_axes.h"

namespace akin {
namespace {

using Eigen::Index;

bool IsPretrained(FamilyIndex family) { return Extractors()[family].IsPretrained(); }

bool HasPlaces(const Round& round, FamilyIndex family) {
  return round.index.Table().EncoderOf(family).local->Places() != nullptr &&
         (round.options.regions || Extractors()[family].signature.extra_places > 0);
}

// Words bring every model in, which learns from the pictures that they find.
Blocks StartingWeights(const Round& round) {
  FamilySet families = round.examples.families;
  if (round.examples.HasWords()) families |= FamiliesWhere(&Extractor::IsPretrained);
  if (!round.options.regions) families.reset(RegionsFamily());
  Blocks blocks = round.index.Weigh(round.request.weighting, families);
  if (round.examples.HasWords() &&
      std::ranges::count(blocks, ModelForWords().Family(), &FamilyBlock::family) == 0) {
    throw Error("A search by words needs their feature, whose weight is now zero.");
  }
  return blocks;
}

float ShareOfModels(const Round& round, const Blocks& blocks) {
  float weight = 0;
  for (const FamilyBlock& block : blocks) {
    if (IsPretrained(block.family) && HasPlaces(round, block.family)) weight += block.weight;
  }
  return std::min(weight / round.options.priors.full_model_weight, 1.0F);
}

// A picture that lacks some families is ranked by the others, stretched to the length of a whole
// signature: its similarity to another is then still a cosine.
float StretchFor(FamilySet present, const Blocks& blocks) {
  float missing = 0;
  for (const FamilyBlock& block : blocks) missing += present[block.family] ? 0 : block.weight;
  return 1 / std::sqrt(std::max(1 - missing, 1e-3F));
}

}  // namespace

OriginalAxes::OriginalAxes(const Round& round)
    : round_(round),
      table_(round.index.Table()),
      start_(StartingWeights(round)),
      model_share_(ShareOfModels(round, start_)),
      background_rows_(round.Background(round.options.background.size)),
      background_(SignaturesOf(background_rows_)),
      examples_(round.examples.Size(), background_.cols()) {
  for (Index i = 0; i < examples_.rows(); ++i) {
    const Signature& signature = round.examples.SignatureAt(i).signature;
    examples_.row(i) = signature.values * StretchFor(signature.present, start_);
  }
  if (round.examples.RelevantPictures() > 0) AddPictureAxes();
  AddPlaceAxes();
  AddPlainAxes();
  Standardise();
}

void OriginalAxes::Add(std::unique_ptr<Axis> axis, const AxisTerm& term, float log_prior) {
  axes_.push_back(std::move(axis));
  terms_.push_back(term);
  log_priors_.push_back(log_prior);
}

void OriginalAxes::AddLearned(std::unique_ptr<Axis> axis, const AxisTerm& term, float prior,
                              float deviation) {
  Add(std::move(axis), term);
  priors_.push_back(prior);
  deviations_.push_back(deviation);
}

// Models are blind to the look, so when they find nothing relevant, that speaks for it.
void OriginalAxes::AddPictureAxes() {
  const SearchOptions& options = round_.options;
  const AxisPriors& priors = options.priors;
  const Examples& examples = round_.examples;
  const bool by_picture = examples.AsksByWholePicture();
  const float fading = 1 / (1 + static_cast<float>(examples.Marks()) / priors.whole_halving_marks);
  const float beside_models =
      by_picture ? priors.whole + priors.whole_at_first * fading : priors.whole_beside_part;
  auto whole = std::make_unique<PictureAxis>(
      examples, examples_, background_, start_,
      GoesByModels() ? options.whole_kernel : options.whole_kernel_alone, options.reweigh);
  whole_ = whole.get();
  AddLearned(std::move(whole), {}, std::lerp(priors.whole_alone, beside_models, model_share_),
             std::lerp(priors.deviation_alone, priors.whole_deviation, model_share_));

  const auto relevant = static_cast<float>(examples.RelevantPictures());
  const auto irrelevant = static_cast<float>(examples.irrelevant.Size());
  const float failure = irrelevant / (irrelevant + priors.failure_marks) / (relevant * relevant);
  for (FamilyBlock block : start_) {
    if (Extractors()[block.family].signature.measures.empty()) continue;
    block.weight = 1;
    AddLearned(std::make_unique<PictureAxis>(examples, examples_, background_, Blocks{block},
                                             options.look_kernel, false),
               {.family = block.family},
               by_picture ? model_share_ * (priors.look + priors.look_on_failure * failure) : 0,
               by_picture ? std::lerp(priors.deviation_alone, priors.deviation, model_share_)
                          : priors.whole_deviation);
  }
}

void OriginalAxes::AddPlaceAxes() {
  const AxisPriors& priors = round_.options.priors;
  const Examples& examples = round_.examples;
  const auto trust = [&](const FamilyBlock& block) {
    const bool counts = IsPretrained(block.family) && HasPlaces(round_, block.family);
    return counts ? Extractors()[block.family].signature.place_weight : 0;
  };
  float total = 0;
  for (const FamilyBlock& block : start_) total += trust(block);
  for (const FamilyBlock& block : start_) {
    const bool pretrained = IsPretrained(block.family);
    if (!HasPlaces(round_, block.family) || (!pretrained && model_share_ == 1)) continue;
    const float share = pretrained ? model_share_ * trust(block) / total : 1 - model_share_;
    const float prior = pretrained           ? priors.places
                        : examples.HasPart() ? priors.regions_of_part
                                             : 0;
    AddLearned(
        std::make_unique<InstanceAxis>(round_, block.family),
        {.family = block.family, .kind = AxisTerm::Kind::kPlaces}, share * prior,
        std::sqrt(share) * (prior > 0 ? priors.deviation : priors.unlikely_deviation) + 1e-3F);
  }
  const float fading = 1 / (1 + static_cast<float>(examples.Marks()) / priors.words_halving_marks);
  for (Index i = 0; i < examples.relevant.Size(); ++i) {
    if (examples.At(i).words.empty()) continue;
    const FamilyIndex family = ModelForWords().Family();
    AddLearned(std::make_unique<WordsAxis>(round_, family, examples.SignatureAt(i)),
               {.family = family, .kind = AxisTerm::Kind::kWords}, priors.words * fading,
               priors.whole_deviation);
  }
}

// A whole codebook is as likely to matter as one measure.
void OriginalAxes::AddPlainAxes() {
  for (const FamilyBlock& block : start_) {
    const FamilyIndex family = block.family;
    for (Index column = block.offset; const auto name : Extractors()[family].signature.measures) {
      Add(std::make_unique<MeasureAxis>(examples_, column++), {.family = family, .measure = name});
    }
    if (!round_.options.codebook || !round_.options.regions || !HasPlaces(round_, family)) continue;
    for (const int codeword :
         SharedCodewords(round_, family, background_rows_, round_.options.places.codeword_axes)) {
      Add(std::make_unique<CodewordAxis>(round_, family, codeword), {codeword, family},
          -std::log(static_cast<float>(CodebookSize(round_, family))));
    }
  }
}

// Among few pictures, the examples join them.
void OriginalAxes::Standardise() {
  constexpr Index kFewPictures = 8;
  Matrix marks(examples_.rows(), Count());
  Eigen::RowVectorXf least(Count());
  for (Index axis = 0; axis < Count(); ++axis) {
    marks.col(axis) = axes_[axis]->HeldOut();
    least[axis] = axes_[axis]->LeastDeviation();
  }
  const Matrix random = RawValues(background_rows_, background_);
  Matrix seen(random.rows() + marks.rows(), Count());
  seen << random, marks;
  const auto spread =
      seen.topRows(random.rows() > kFewPictures ? random.rows() : seen.rows()).array();
  const Eigen::ArrayXXf known = spread.isFinite().cast<float>();
  const auto mean_of = [&](const Eigen::ArrayXXf& values) -> RowVector {
    return (known > 0).select(values, 0).colwise().sum() / known.colwise().sum().max(1);
  };
  means_ = mean_of(spread);
  scales_ = mean_of((spread.rowwise() - means_.array()).square())
                .cwiseSqrt()
                .cwiseMax(least)
                .cwiseInverse();
  marks_ = Standardised(std::move(marks));
  random_ = Standardised(random);
}

bool OriginalAxes::SomeRowsLack() const {
  return std::ranges::any_of(
      start_, [&](const FamilyBlock& block) { return !table_.PresentInAll()[block.family]; });
}

Matrix OriginalAxes::SignaturesOf(std::span<const TableRow> rows) const {
  Matrix values = table_.Values(rows);
  for (Index i = 0, end = SomeRowsLack() ? values.rows() : 0; i < end; ++i) {
    values.row(i) *= StretchFor(table_.Present(rows[i]), start_);
  }
  return values;
}

Matrix OriginalAxes::RawValues(std::span<const TableRow> rows, const Matrix& signatures) const {
  Matrix values(signatures.rows(), Count());
  for (Index axis = 0; axis < Count(); ++axis)
    values.col(axis) = axes_[axis]->Values(rows, signatures);
  return values;
}

// Where a picture lacks an axis's family, the axis of whole pictures stands in.
Matrix OriginalAxes::Standardised(Matrix raw) const {
  raw = (raw.rowwise() - means_) * scales_.asDiagonal();
  for (auto row : raw.rowwise()) {
    const float stand_in = whole_ != nullptr && !std::isnan(row[0]) ? row[0] : 0;
    row = row.array().isNaN().select(stand_in, row);
  }
  return raw;
}

Matrix OriginalAxes::Values(std::span<const TableRow> rows) const {
  return Standardised(RawValues(rows, SignaturesOf(rows)));
}

// The best of the random pictures may well be relevant, and are left out.
AxisSample OriginalAxes::Sample() const {
  const Examples& examples = round_.examples;
  const BackgroundOptions& options = round_.options.background;
  std::vector<Index> marks;
  Index relevant = 0;
  for (Index i = 0; i < examples.Size(); ++i) {
    if (!examples.At(i).words.empty() ||
        (i < examples.in_query && examples.At(i).IsPart() && model_share_ > 0))
      continue;
    marks.push_back(i);
    relevant += i < examples.relevant.Size() ? 1 : 0;
  }
  AxisSample sample{.learned = {AsRow(priors_), AsRow(deviations_)}};
  if (examples.Size() == examples.in_query && marks.size() <= 1) return sample;

  const Index learned = std::ssize(priors_);
  std::vector<Index> random = BestFirst(AsRow(priors_) * random_.leftCols(learned).transpose());
  random.erase(random.begin(),
               random.begin() + static_cast<Index>(options.left_out * random.size()));
  sample.values.resize(std::ssize(marks) + std::ssize(random), Count());
  sample.values << marks_(marks, Eigen::all), random_(random, Eigen::all);
  sample.targets = Vector::Zero(sample.values.rows());
  sample.targets.head(relevant).setOnes();
  sample.weights = Vector::Constant(sample.values.rows(), options.weight);
  sample.weights.head(std::ssize(marks)).setOnes();
  sample.log_priors = AsRow(log_priors_);
  // The only relevant example cannot be held out, so it gets the values that are usual for one.
  for (Index axis = 0; examples.relevant.Size() == 1 && relevant == 1 && axis < learned; ++axis) {
    const bool is_look = terms_[axis].family && terms_[axis].kind == AxisTerm::Kind::kWhole;
    sample.values(0, axis) = is_look ? options.lone_look : options.lone_example;
  }
  return sample;
}

FirstPass OriginalAxes::Gradient(const RowVector& slopes) const {
  FirstPass pass{RowVector::Zero(examples_.cols())};
  for (Index axis = 0; axis < Count(); ++axis) {
    if (slopes[axis] != 0) axes_[axis]->AddTo(pass, slopes[axis] * scales_[axis]);
  }
  return pass;
}

std::vector<float> OriginalAxes::Scan(const FirstPass& pass, std::size_t rows) const {
  if (!SomeRowsLack()) return pass.Run(table_, rows, {});
  return pass.Run(table_, rows, [&](FamilySet present) { return StretchFor(present, start_); });
}

void OriginalAxes::Expand(std::span<const TableRow> guesses, float weight) {
  for (const std::unique_ptr<Axis>& axis : axes_) {
    auto* instances = dynamic_cast<InstanceAxis*>(axis.get());
    if (instances != nullptr && IsPretrained(instances->Family()))
      instances->Expand(guesses, weight);
  }
  Standardise();
}

const PlaceAxis* OriginalAxes::PlacesOf(Index axis) const {
  return dynamic_cast<const PlaceAxis*>(axes_[axis].get());
}

}  // namespace akin
