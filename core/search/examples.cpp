#include "core/search/examples.h"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/image/thumbnail.h"
#include "core/models/embedding.h"
#include "core/search/searcher.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

std::string NameOf(const SearchIndex& index, const Example& example) {
  const auto picture =
      example.picture ? LoadPicture(index.Store(), *example.picture) : std::nullopt;
  const std::filesystem::path& path = picture ? picture->path : example.origin;
  return path.empty() ? "A picture" : path.string();
}

// The pixels of the region map that a part covers.
cv::Mat1b MaskOfPart(const Example& part, const cv::Mat1b& region_map) {
  cv::Mat1b mask(region_map.size(), 0);
  for (const int region : part.regions) mask |= region_map == region;
  if (part.area) {
    const auto [x, y, width, height] = *part.area;
    const cv::Point first(cvFloor(x * mask.cols), cvFloor(y * mask.rows));
    const cv::Point end(cvCeil((x + width) * mask.cols), cvCeil((y + height) * mask.rows));
    mask(cv::Rect(first, end) & cv::Rect({}, mask.size())) = 255;
  }
  if (cv::countNonZero(mask) == 0) throw Error("The chosen part lies outside its picture.");
  return mask;
}

// A region counts by its area within the part, and far less if much of it lies outside, for then it
// is background.
Vector RegionWeights(const cv::Mat1b& mask, const Description& picture) {
  Eigen::ArrayXf inside = Eigen::ArrayXf::Zero(std::ssize(picture.regions));
  Eigen::ArrayXf areas = inside + 1e-6F;
  for (int i = 0, end = mask.size().area(); i < end; ++i) {
    ++areas[picture.region_map.data[i]];
    inside[picture.region_map.data[i]] += mask.data[i] != 0 ? 1 : 0;
  }
  const Eigen::ArrayXf weights = inside * (inside / areas).cube();
  return weights / weights.sum();
}

Bytes CropThumbnail(const Bytes& thumbnail, const cv::Mat1b& mask) {
  const cv::Mat3b pixels = DecodeThumbnail(thumbnail);
  const cv::Rect box = cv::boundingRect(mask);
  const double across = static_cast<double>(pixels.cols) / mask.cols;
  const double down = static_cast<double>(pixels.rows) / mask.rows;
  const cv::Rect scaled(cv::Point(cvFloor(box.x * across), cvFloor(box.y * down)),
                        cv::Point(cvCeil(box.br().x * across), cvCeil(box.br().y * down)));
  return EncodeThumbnail(pixels(scaled & cv::Rect({}, pixels.size())));
}

class Resolver {
 public:
  explicit Resolver(const SearchIndex& index)
      : index_(index),
        shape_(index.Models().Shape()),
        learned_(index.Table().Learned().to_ullong()) {}

  FamilySet Learned() const { return learned_.load(); }

  ExampleSet Resolve(std::vector<const Example*> examples) {
    const auto count = std::ssize(examples);
    ExampleSet set{std::move(examples), Matrix(count, shape_.values),
                   MembershipRows(count, shape_.codewords), std::vector<Rows<std::int8_t>>(count),
                   std::vector<Vector>(count)};
    const SignatureTable& table = index_.Table();
    std::vector<Eigen::Index> unknown;
    for (Eigen::Index i = 0; i < count; ++i) {
      const Example& example = *set.examples[i];
      const auto row = example.picture ? table.Find(*example.picture) : std::nullopt;
      if (!row || example.IsPart()) {
        unknown.push_back(i);
        continue;
      }
      set.values.row(i) = table.Values({&*row, 1});
      set.memberships.row(i) = table.Memberships().row(*row);
      set.regions[i] = table.Regions(*row);
    }
    ParallelFor(unknown.size(), [&](std::size_t i) { Compute(unknown[i], set); });
    return set;
  }

 private:
  Bytes Encode(Description& picture) {
    for (const FamilyIndex family : LearnedFamilies()) {
      if (Learned()[family] && picture.values[family].empty()) AddLearned(picture, family);
      if (picture.values[family].empty()) learned_ &= ~(1ULL << family);
    }
    return index_.Models().Encode({&picture, 1}).front();
  }

  RowVector EncodeWords(const std::string& words) const {
    const std::vector<float> embedding = EmbedWords(words);  // It says so if its model is missing.
    if (!index_.Table().Learned()[WordsFamily()]) {
      throw Error(
          "The model for words has not read every picture yet. Update the collection first.");
    }
    return index_.Models().EncodeWords(embedding);
  }

  void Compute(Eigen::Index i, ExampleSet& set) {
    const Example& example = *set.examples[i];
    if (!example.words.empty()) {
      set.values.row(i) = EncodeWords(example.words);
      set.memberships.row(i).setZero();
      return;
    }
    Description picture = example.picture ? LoadDescription(index_.Store(), *example.picture)
                                          : Describe(example.thumbnail);
    Bytes bytes = Encode(picture);
    set.regions[i] = SignatureView(bytes, shape_).Regions();
    if (example.IsPart()) {
      const cv::Mat1b mask = MaskOfPart(example, picture.region_map);
      set.region_weights[i] = RegionWeights(mask, picture);
      Description crop = Describe(CropThumbnail(picture.thumbnail, mask));
      bytes = Encode(crop);
    }
    const SignatureView signature(bytes, shape_);
    set.values.row(i) = signature.Values().cast<float>() / kSignatureScale;
    set.memberships.row(i) = signature.Memberships();
  }

  const SearchIndex& index_;
  SignatureShape shape_;
  std::atomic<std::uint64_t> learned_;
};

bool IsSame(const Example& a, const Example& b) {
  return a.picture == b.picture && a.area == b.area && a.regions == b.regions &&
         a.thumbnail == b.thumbnail && a.words == b.words;
}

bool Holds(const std::vector<const Example*>& set, const Example& example) {
  return std::ranges::any_of(set, [&](const Example* other) { return IsSame(*other, example); });
}

void AddOnce(std::vector<const Example*>& set, const std::vector<Example>& examples) {
  for (const Example& example : examples) {
    if (!Holds(set, example)) set.push_back(&example);
  }
}

}  // namespace

bool Examples::HasPart() const { return std::ranges::any_of(relevant.examples, &Example::IsPart); }

bool Examples::HasWords() const {
  return std::ranges::any_of(relevant.examples, [](const Example* e) { return !e->words.empty(); });
}

Examples ResolveExamples(const SearchIndex& index, const SearchRequest& request) {
  if (request.query.size() + request.relevant.size() + request.irrelevant.size() > kMostExamples) {
    throw Error(fmt::format("A search takes at most {} examples and marks.", kMostExamples));
  }
  std::vector<const Example*> relevant;
  std::vector<const Example*> irrelevant;
  AddOnce(relevant, request.query);
  AddOnce(relevant, request.relevant);
  AddOnce(irrelevant, request.irrelevant);
  if (relevant.empty()) throw Error("Give at least one picture to search with.");
  for (const Example* example : irrelevant) {
    if (Holds(relevant, *example)) {
      throw Error(fmt::format("{} is given as both relevant and irrelevant. Keep one.",
                              NameOf(index, *example)));
    }
  }
  Resolver resolver(index);
  Examples examples{resolver.Resolve(std::move(relevant)), resolver.Resolve(std::move(irrelevant))};
  examples.learned = resolver.Learned();
  for (const ExampleSet* set : {&examples.relevant, &examples.irrelevant}) {
    for (const Example* example : set->examples) {
      const auto row = example->picture ? index.Table().Find(*example->picture) : std::nullopt;
      if (row) examples.rows.push_back(*row);
    }
  }
  std::ranges::sort(examples.rows);
  return examples;
}

}  // namespace akin
