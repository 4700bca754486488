#include "core/image/copies/overlap.h"

#include <Eigen/Core>
#include <array>
#include <opencv2/imgproc.hpp>

#include "core/base/vectorise.h"
#include "core/image/copies/sampling.h"

namespace akin {
namespace {

constexpr int kAnchorRadius = 3;
constexpr int kAnchorSide = 2 * kAnchorRadius + 1;
constexpr int kAnchorCells = 400;
constexpr int kLeastAnchorGradient = 3;  // Grey levels over two pixels.
constexpr float kAnchoredCorrelation = 0.85F;
constexpr double kLeastCornerness = 0.12;  // Of det / trace^2, which is at most 0.25.
constexpr int kMostRoughSteps = 6;
constexpr int kMostFineSteps = 3;
constexpr std::size_t kRoughAnchors = 120;
constexpr double kRoughShareMargin = 0.7;  // A sample's share may be this far below that of all.
constexpr int kEdgeMargin = 3;             // Smoothing and resampling spoil this many pixels.
constexpr double kSmoothing = 0.9;         // Sigma, in pixels of the coarser.
constexpr int kLeastOverlapSide = 16;
constexpr double kMostScale = 8;

using AnchorValues = Eigen::Matrix<float, kAnchorSide * kAnchorSide, 1>;

struct Anchor {
  cv::Point at;
  AnchorValues values;  // These three have their means taken off.
  AnchorValues across;
  AnchorValues down;
  float correlation = 0;

  bool Agrees() const { return correlation >= kAnchoredCorrelation; }

  cv::Matx22d StructureTensor() const {
    const double mixed = across.dot(down);
    return {across.squaredNorm(), mixed, mixed, down.squaredNorm()};
  }
};

cv::Point2d Mapped(const PixelMap& map, cv::Point2d point) {
  const cv::Vec3d to = map * cv::Vec3d(point.x, point.y, 1);
  return {to[0], to[1]};
}

cv::Mat Smoothed(const cv::Mat& picture, double sigma) {
  const int side = 2 * cvRound(2 * sigma) + 1;
  cv::Mat smooth;
  cv::GaussianBlur(picture, smooth, {side, side}, sigma, sigma, cv::BORDER_REPLICATE);
  return smooth;
}

cv::Mat1b GreyOf(const cv::Mat3b& picture) {
  cv::Mat1b grey;
  cv::cvtColor(picture, grey, cv::COLOR_RGB2GRAY);
  return grey;
}

Anchor AnchorAt(const cv::Mat1b& grey, cv::Point at) {
  Anchor anchor{at};
  int i = 0;
  for (int y = at.y - kAnchorRadius; y <= at.y + kAnchorRadius; ++y) {
    for (int x = at.x - kAnchorRadius; x <= at.x + kAnchorRadius; ++x, ++i) {
      anchor.values[i] = grey(y, x);
      anchor.across[i] = (grey(y, x + 1) - grey(y, x - 1)) / 2.0F;
      anchor.down[i] = (grey(y + 1, x) - grey(y - 1, x)) / 2.0F;
    }
  }
  for (AnchorValues* values : {&anchor.values, &anchor.across, &anchor.down}) {
    values->array() -= values->mean();
  }
  return anchor;
}

// The steepest place in each cell of a grid over `area`.
std::vector<cv::Point> AnchorPlaces(const cv::Mat1b& grey, cv::Rect area) {
  constexpr int kInset = kAnchorRadius + 1;
  area = {area.x + kInset, area.y + kInset, area.width - 2 * kInset, area.height - 2 * kInset};
  const int cell = std::max(4, cvCeil(std::sqrt(area.area() / kAnchorCells)));
  std::vector<cv::Point> places;
  for (int top = area.y; top < area.br().y; top += cell) {
    for (int left = area.x; left < area.br().x; left += cell) {
      int steepest = kLeastAnchorGradient - 1;
      cv::Point at;
      for (int y = top; y < std::min(top + cell, area.br().y); y += 2) {
        for (int x = left; x < std::min(left + cell, area.br().x); x += 2) {
          const int gradient =
              std::abs(grey(y, x + 1) - grey(y, x - 1)) + std::abs(grey(y + 1, x) - grey(y - 1, x));
          if (gradient > steepest) std::tie(steepest, at) = std::pair(gradient, cv::Point(x, y));
        }
      }
      if (steepest >= kLeastAnchorGradient) places.push_back(at);
    }
  }
  return places;
}

// What the other picture shows at an anchor, less its mean. None past its edge.
AKIN_VECTORISED std::optional<AnchorValues> SampleAnchor(const cv::Mat1b& grey, const PixelMap& map,
                                                         cv::Point at) {
  const cv::Point2f middle = Mapped(map, at);
  const cv::Point2f across(map(0, 0), map(1, 0));
  const cv::Point2f down(map(0, 1), map(1, 1));
  const float reach_x = kAnchorRadius * (std::abs(across.x) + std::abs(down.x));
  const float reach_y = kAnchorRadius * (std::abs(across.y) + std::abs(down.y));
  if (!cv::Rect2f(reach_x, reach_y, grey.cols - 1 - 2 * reach_x, grey.rows - 1 - 2 * reach_y)
           .contains(middle)) {
    return std::nullopt;
  }
  AnchorValues values;
  SampleSquare<kAnchorSide>(grey, middle - (across + down) * kAnchorRadius, across, down,
                            values.data());
  return values.array() - values.mean();
}

// One Lucas-Kanade step for an affine map. Each patch has its own gain and offset, and counts by
// how well it correlates. Returns about how far the frame moved, in pixels.
double StepTowards(const cv::Mat1b& fine, cv::Rect area, std::vector<Anchor>& anchors,
                   PixelMap& map) {
  const cv::Point2d middle = (area.tl() + area.br()) / 2;
  const double reach = std::max(area.width, area.height) / 2.0;
  cv::Matx66d normal = cv::Matx66d::eye() * 1e-3;
  cv::Vec6d gradient;
  for (Anchor& anchor : anchors) {
    const std::optional<AnchorValues> seen = SampleAnchor(fine, map, anchor.at);
    anchor.correlation = 0;
    if (!seen || seen->norm() < 1) continue;
    const float contrast = anchor.values.norm();
    anchor.correlation = seen->dot(anchor.values) / (seen->norm() * contrast + 1e-3F);
    if (anchor.correlation < 0.3F) continue;
    const double weight = 1 / ((1.03 - anchor.correlation) * (contrast * contrast + 1000));
    const AnchorValues error = anchor.values - *seen * (contrast / seen->norm());
    const cv::Point2d p = (cv::Point2d(anchor.at) - middle) / reach;
    const cv::Matx<double, 2, 6> jacobian(p.x, p.y, 1, 0, 0, 0, 0, 0, 0, p.x, p.y, 1);
    normal += weight * jacobian.t() * (anchor.StructureTensor() * jacobian);
    gradient += weight * jacobian.t() * cv::Vec2d(anchor.across.dot(error), anchor.down.dot(error));
  }
  const cv::Vec6d s = normal.solve(gradient, cv::DECOMP_CHOLESKY);
  const PixelMap centred(1 / reach, 0, -middle.x / reach, 0, 1 / reach, -middle.y / reach, 0, 0, 1);
  map = map * (PixelMap::eye() + PixelMap(s[0], s[1], s[2], s[3], s[4], s[5], 0, 0, 0) * centred);
  return cv::norm(s);
}

// The map is refined on a sample of the anchors first, which is all that most wrong pairs cost.
// Returns none unless about `least_share` of those agree.
std::vector<Anchor> RefineOnAnchors(const cv::Mat1b& coarse, const cv::Mat1b& fine, cv::Rect area,
                                    double least_share, PixelMap& map) {
  const std::vector<cv::Point> places = AnchorPlaces(coarse, area);
  const auto refine = [&](std::size_t count, int most_steps, double settled) {
    std::vector<Anchor> anchors;
    anchors.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
      anchors.push_back(AnchorAt(coarse, places[i * places.size() / count]));
    }
    for (int step = 0; step < most_steps; ++step) {
      if (StepTowards(fine, area, anchors, map) < settled) break;
    }
    return anchors;
  };
  const std::vector<Anchor> sample =
      refine(std::min(places.size(), kRoughAnchors), kMostRoughSteps, 0.1);
  const auto agreeing = std::ranges::count_if(sample, &Anchor::Agrees);
  if (agreeing < kRoughShareMargin * least_share * sample.size()) return {};
  return refine(places.size(), kMostFineSteps, 0.03);
}

// `map` leads from the coarser picture to the finer.
std::optional<Overlap> SuperimposeOnCoarser(const cv::Mat3b& coarse, const cv::Mat3b& fine,
                                            PixelMap map, double least_share) {
  const double scale = ScaleOf(map);
  if (!(scale < kMostScale)) return std::nullopt;
  const auto shared_area = [&] {
    return cv::boundingRect(MappedFrame(fine.size(), map.inv())) & cv::Rect({}, coarse.size());
  };
  const auto too_small = [](cv::Rect r) { return std::min(r.width, r.height) < kLeastOverlapSide; };
  cv::Rect area = shared_area();
  if (too_small(area)) return std::nullopt;

  const std::vector<Anchor> anchors =
      RefineOnAnchors(Smoothed(GreyOf(coarse), kSmoothing),
                      Smoothed(GreyOf(fine), kSmoothing * scale), area, least_share, map);
  if (anchors.empty() && least_share > 0) return std::nullopt;
  if (!(std::abs(std::log(ScaleOf(map) / scale)) < 0.2)) return std::nullopt;
  area = shared_area();
  if (too_small(area)) return std::nullopt;

  Overlap overlap{.first = Smoothed(coarse, kSmoothing)(area),
                  .mask = cv::Mat1b::zeros(area.size()),
                  .map = map};
  const PixelMap from_area = map * PixelMap(1, 0, area.x, 0, 1, area.y, 0, 0, 1);
  cv::warpAffine(Smoothed(fine, kSmoothing * scale), overlap.second,
                 from_area.get_minor<2, 3>(0, 0), area.size(),
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  overlap.first_grey = GreyOf(overlap.first);
  overlap.second_grey = GreyOf(overlap.second);
  const auto frame = MappedFrame(fine.size(), from_area.inv(), (kEdgeMargin + 0.5) * scale);
  cv::fillConvexPoly(overlap.mask, std::vector<cv::Point>(frame.begin(), frame.end()), 255);
  cv::rectangle(overlap.mask, cv::Rect({}, area.size()), 0, kEdgeMargin);
  for (const Anchor& anchor : anchors) {
    if (!area.contains(anchor.at)) continue;
    if (!anchor.Agrees()) {
      overlap.unmatched.push_back(anchor.at - area.tl());
      continue;
    }
    overlap.anchors.push_back(anchor.at - area.tl());
    const cv::Matx22d tensor = anchor.StructureTensor();
    if (cv::determinant(tensor) > kLeastCornerness * std::pow(cv::trace(tensor), 2))
      ++overlap.corners;
  }
  return overlap;
}

}  // namespace

std::optional<Overlap> Superimpose(const cv::Mat3b& first, const cv::Mat3b& second,
                                   const PixelMap& map, double least_share) {
  if (ScaleOf(map) >= 1) return SuperimposeOnCoarser(first, second, map, least_share);
  if (!(ScaleOf(map) > 1 / kMostScale)) return std::nullopt;
  std::optional<Overlap> overlap = SuperimposeOnCoarser(second, first, map.inv(), least_share);
  if (overlap) {
    std::swap(overlap->first, overlap->second);
    std::swap(overlap->first_grey, overlap->second_grey);
    overlap->map = overlap->map.inv();
  }
  return overlap;
}

std::vector<cv::Point2f> MappedFrame(cv::Size size, const PixelMap& map, double inset) {
  const double near = inset - 0.5;
  const double right = size.width - 0.5 - inset;
  const double bottom = size.height - 0.5 - inset;
  return {Mapped(map, {near, near}), Mapped(map, {right, near}), Mapped(map, {right, bottom}),
          Mapped(map, {near, bottom})};
}

double ScaleOf(const PixelMap& map) { return std::sqrt(std::abs(cv::determinant(map))); }

double ShareInside(cv::Size from, const PixelMap& map, cv::Size to) {
  constexpr int kSamples = 48;
  const PixelMap from_grid = map * Resizing({kSamples, kSamples}, from);
  const cv::Rect2d frame(-0.5, -0.5, to.width, to.height);
  int inside = 0;
  for (int y = 0; y < kSamples; ++y) {
    for (int x = 0; x < kSamples; ++x) inside += frame.contains(Mapped(from_grid, cv::Point(x, y)));
  }
  return static_cast<double>(inside) / (kSamples * kSamples);
}

}  // namespace akin
