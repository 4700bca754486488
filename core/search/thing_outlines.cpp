#include "core/search/thing_outlines.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/features/jseg_regions.h"
#include "core/ml/normalised_cut.h"

namespace akin {
namespace {

Matrix CellAffinity(const Matrix& cells, const OutlineOptions& options) {
  const int side = options.cells_a_side;
  const auto falloff = [side](Eigen::Index steps, float reach) {
    const float distance = static_cast<float>(steps) / static_cast<float>(side) / reach;
    return distance * distance / 2;
  };
  Matrix affinity = Gram(cells);
  for (Eigen::Index i = 0; i < affinity.rows(); ++i) {
    for (Eigen::Index j = 0; j < affinity.cols(); ++j) {
      const float exponent = options.sharpness * (affinity(i, j) - 1) -
                             falloff(i % side - j % side, options.across) -
                             falloff(i / side - j / side, options.down);
      affinity(i, j) = (i == j ? 0 : std::exp(exponent)) + 1e-12F;
    }
  }
  return affinity;
}

// Each connected piece of a part gets a label from 1 on, in the middle of its cells. The margins
// stay 0, for the watershed to settle along the picture's edges.
int SeedPieces(const std::vector<std::vector<Eigen::Index>>& parts, int side, cv::Mat1i& seeds) {
  const auto odd = [side](int length) { return length / side / 2 * 2 + 1; };
  const cv::Mat margin = cv::getStructuringElement(
      cv::MORPH_RECT, {std::max(1, odd(seeds.cols) - 4), std::max(1, odd(seeds.rows) - 4)});
  int count = 0;
  for (const std::vector<Eigen::Index>& part : parts) {
    cv::Mat1b cells(side, side, std::uint8_t{0});
    for (const Eigen::Index cell : part) cells(static_cast<int>(cell)) = 1;
    cv::Mat1i pieces;
    const int labels = cv::connectedComponents(cells, pieces);
    for (int piece = 1; piece < labels; ++piece) {
      cv::Mat1b mask;
      cv::resize(cv::Mat(pieces == piece), mask, seeds.size(), 0, 0, cv::INTER_NEAREST_EXACT);
      cv::erode(mask, mask, margin);
      seeds.setTo(++count, mask);
    }
  }
  return count;
}

// Sky, water and walls reach three sides of a picture, as a thing seldom does.
bool IsBackground(const cv::Mat1b& mask) {
  constexpr int kNear = 3;
  const cv::Rect box = cv::boundingRect(mask);
  const std::array gaps = {box.x, box.y, mask.cols - box.br().x, mask.rows - box.br().y};
  return std::ranges::count_if(gaps, [](int gap) { return gap <= kNear; }) >= 3;
}

double DistanceFromMiddle(const cv::Mat1b& mask) {
  const cv::Moments m = cv::moments(mask, true);
  const auto spread = [&](double squares, double sum, double length) {
    return (squares / length - sum) / length / m.m00;
  };
  return spread(m.m20, m.m10, mask.cols) + spread(m.m02, m.m01, mask.rows);
}

// A model that gives a vector for each region. One that was trained without words tells things from
// their surroundings better.
std::optional<FamilyIndex> OutliningFamily() {
  const std::vector<FamilyIndex> models = MembersOf(FamiliesWhere([](const Extractor& extractor) {
    return extractor.IsPretrained() && extractor.signature.local != LocalEncoding::kNone &&
           !extractor.NeedsOriginal() && !extractor.embed_text &&
           std::ranges::count(extractor.depends_on, kJseg) > 0 && extractor.IsAvailable();
  }));
  return models.empty() ? std::nullopt : std::optional(models.front());
}

}  // namespace

std::vector<cv::Mat1b> OutlineThings(const cv::Mat3b& pixels, const Matrix& cells,
                                     const OutlineOptions& options) {
  constexpr int kLeastShare = 200;  // A thing covers at least one pixel in this many.
  cv::Mat1i labels(pixels.size(), 0);
  const int count = SeedPieces(NormalisedCuts(CellAffinity(cells, options), options.most_cut_cost),
                               options.cells_a_side, labels);
  cv::watershed(pixels, labels);
  std::vector<cv::Mat1b> masks;
  for (int label = 1; label <= count; ++label) {
    cv::Mat1b mask = labels == label;
    cv::medianBlur(mask, mask, 5);
    if (cv::countNonZero(mask) * kLeastShare >= pixels.size().area() && !IsBackground(mask))
      masks.push_back(mask);
  }
  std::ranges::stable_sort(masks, {}, DistanceFromMiddle);
  return masks;
}

// The model describes whatever regions it is given, so it is given the cells in place of JSEG's.
std::vector<cv::Mat1b> OutlineThings(const Bytes& thumbnail, const OutlineOptions& options) {
  const std::optional<FamilyIndex> family = OutliningFamily();
  const cv::Mat3b pixels = DecodeThumbnail(thumbnail);
  const int side = options.cells_a_side;
  if (!family || std::min(pixels.rows, pixels.cols) < 2 * side) return {};
  Segmentation cells{cv::Mat1b(side, side), side * side};
  for (int cell = 0; cell < cells.count; ++cell) cells.map(cell) = static_cast<std::uint8_t>(cell);
  cv::resize(cells.map, cells.map, {}, 10, 10, cv::INTER_NEAREST);
  Description picture(thumbnail);
  picture.Add(JsegFamily(), {.places = PlacesOfRegions(cells), .region_map = cells.map});
  const FeatureSet* features = picture.Features(*family);
  if (features == nullptr) return {};
  Matrix vectors = features->local.topRows(cells.count);
  NormaliseRows(vectors);
  return OutlineThings(pixels, vectors, options);
}

}  // namespace akin
