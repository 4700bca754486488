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

struct CellPiece {
  cv::Mat1b cells;
  RowVector sum;  // Of its cells' vectors, each less the picture's mean.
};

std::vector<CellPiece> ConnectedPieces(const std::vector<std::vector<Eigen::Index>>& parts,
                                       const Matrix& vectors, int side) {
  const RowVector mean = vectors.colwise().mean();
  std::vector<CellPiece> pieces;
  for (const std::vector<Eigen::Index>& part : parts) {
    cv::Mat1b cells(side, side, std::uint8_t{0});
    for (const Eigen::Index cell : part) cells(static_cast<int>(cell)) = 1;
    cv::Mat1i labels;
    const int count = cv::connectedComponents(cells, labels);
    for (int label = 1; label < count; ++label) {
      CellPiece& piece = pieces.emplace_back(labels == label, RowVector::Zero(vectors.cols()));
      for (const Eigen::Index cell : part) {
        if (labels(static_cast<int>(cell)) == label) piece.sum += vectors.row(cell) - mean;
      }
    }
  }
  return pieces;
}

// One lies on the other along half of the narrower one's width, and neither is far wider.
bool AreStacked(const cv::Mat1b& first, const cv::Mat1b& second) {
  constexpr double kMostWidthRatio = 2.5;
  const auto contact = [](const cv::Mat1b& upper, const cv::Mat1b& lower) {
    return cv::countNonZero(upper.rowRange(0, upper.rows - 1) & lower.rowRange(1, lower.rows));
  };
  const auto [narrow, wide] =
      std::minmax({cv::boundingRect(first).width, cv::boundingRect(second).width});
  return wide <= kMostWidthRatio * narrow &&
         2 * (contact(first, second) + contact(second, first)) >= narrow;
}

// The cuts part a head, a shirt and trousers, which yet differ from the rest of the picture in the
// same way. The most alike are joined first.
void JoinStacked(std::vector<CellPiece>& pieces, float least_cosine) {
  while (true) {
    float best = least_cosine;
    std::optional<std::pair<std::size_t, std::size_t>> pair;
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      const RowVector direction = pieces[i].sum.normalized();
      for (std::size_t j = 0; j < i; ++j) {
        const float cosine = direction.dot(pieces[j].sum) / pieces[j].sum.norm();
        if (cosine > best && AreStacked(pieces[i].cells, pieces[j].cells)) {
          best = cosine;
          pair = {j, i};
        }
      }
    }
    if (!pair) return;
    pieces[pair->first].cells |= pieces[pair->second].cells;
    pieces[pair->first].sum += pieces[pair->second].sum;
    pieces.erase(pieces.begin() + static_cast<std::ptrdiff_t>(pair->second));
  }
}

// Each piece gets a label from 1 on, in the middle of its cells. The margins stay 0, for the
// watershed to settle along the picture's edges.
cv::Mat1i SeedPieces(const std::vector<CellPiece>& pieces, int side, cv::Size size) {
  const auto odd = [side](int length) { return length / side / 2 * 2 + 1; };
  const cv::Mat margin = cv::getStructuringElement(
      cv::MORPH_RECT, {std::max(1, odd(size.width) - 4), std::max(1, odd(size.height) - 4)});
  cv::Mat1i seeds(size, 0);
  for (int label = 0; const CellPiece& piece : pieces) {
    cv::Mat1b mask;
    cv::resize(piece.cells, mask, size, 0, 0, cv::INTER_NEAREST_EXACT);
    cv::erode(mask, mask, margin);
    seeds.setTo(++label, mask);
  }
  return seeds;
}

// Sky, water and floors reach from side to side, and the top or the bottom. A person who is close
// may reach three borders too, but seldom both sides.
bool IsBackground(const cv::Mat1b& mask) {
  constexpr int kNear = 3;
  const cv::Rect box = cv::boundingRect(mask);
  return std::max(box.x, mask.cols - box.br().x) <= kNear &&
         std::min(box.y, mask.rows - box.br().y) <= kNear;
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
  std::vector<CellPiece> pieces =
      ConnectedPieces(NormalisedCuts(CellAffinity(cells, options), options.most_cut_cost), cells,
                      options.cells_a_side);
  JoinStacked(pieces, options.least_joining_cosine);
  cv::Mat1i labels = SeedPieces(pieces, options.cells_a_side, pixels.size());
  cv::watershed(pixels, labels);
  std::vector<cv::Mat1b> masks;
  for (int label = 1; label <= std::ssize(pieces); ++label) {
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
