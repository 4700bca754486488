#include "core/image/copies/overlap.h"

#include <Eigen/Core>
#include <array>
#include <opencv2/imgproc.hpp>

namespace akin {
namespace {

constexpr int kAnchorRadius = 3;
constexpr int kAnchorSide = 2 * kAnchorRadius + 1;
constexpr int kAnchorCells = 400;
constexpr int kLeastAnchorGradient = 3;  // Grey levels over two pixels.
constexpr float kAnchoredCorrelation = 0.85F;
constexpr double kLeastCornerness = 0.12;  // Of det / trace^2, which is at most 0.25.
constexpr int kMostSteps = 8;
constexpr int kEdgeMargin = 3;  // Smoothing and resampling spoil this many pixels.
constexpr int kLeastOverlapSide = 16;
constexpr double kMostScale = 8;

using AnchorValues = Eigen::Matrix<float, kAnchorSide * kAnchorSide, 1>;

struct Anchor {
  cv::Point at;
  AnchorValues values;  // These three have their means taken off.
  AnchorValues across;
  AnchorValues down;
  float correlation = 0;

  cv::Matx22d StructureTensor() const {
    const double mixed = across.dot(down);
    return {across.squaredNorm(), mixed, mixed, down.squaredNorm()};
  }
};

cv::Point2d Mapped(const PixelMap& map, cv::Point2d point) {
  const cv::Vec3d to = map * cv::Vec3d(point.x, point.y, 1);
  return {to[0], to[1]};
}

std::vector<cv::Point2f> MappedFrame(cv::Size size, const PixelMap& map, double inset = 0) {
  const double near = inset - 0.5;
  const double right = size.width - 0.5 - inset;
  const double bottom = size.height - 0.5 - inset;
  return {Mapped(map, {near, near}), Mapped(map, {right, near}), Mapped(map, {right, bottom}),
          Mapped(map, {near, bottom})};
}

cv::Mat3b Smoothed(const cv::Mat3b& picture, double sigma) {
  const int side = 2 * cvRound(2 * sigma) + 1;
  cv::Mat3b smooth;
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
std::vector<Anchor> ChooseAnchors(const cv::Mat1b& grey, cv::Rect area) {
  constexpr int kInset = kAnchorRadius + 1;
  area = {area.x + kInset, area.y + kInset, area.width - 2 * kInset, area.height - 2 * kInset};
  const int cell = std::max(4, cvCeil(std::sqrt(area.area() / kAnchorCells)));
  std::vector<Anchor> anchors;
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
      if (steepest >= kLeastAnchorGradient) anchors.push_back(AnchorAt(grey, at));
    }
  }
  return anchors;
}

// What the other picture shows at an anchor, less its mean. None past its edge.
std::optional<AnchorValues> SampleAnchor(const cv::Mat1b& grey, const PixelMap& map, cv::Point at) {
  const cv::Point2f corner = Mapped(map, at - cv::Point(kAnchorRadius, kAnchorRadius));
  const cv::Point2f across(map(0, 0), map(1, 0));
  const cv::Point2f down(map(0, 1), map(1, 1));
  const cv::Rect2f inside(0, 0, grey.cols - 1, grey.rows - 1);
  AnchorValues values;
  for (int row = 0; row < kAnchorSide; ++row) {
    for (int column = 0; column < kAnchorSide; ++column) {
      const cv::Point2f p = corner + across * column + down * row;
      if (!inside.contains(p)) return std::nullopt;
      const int x = static_cast<int>(p.x);
      const int y = static_cast<int>(p.y);
      const float upper = grey(y, x) + (p.x - x) * (grey(y, x + 1) - grey(y, x));
      const float lower = grey(y + 1, x) + (p.x - x) * (grey(y + 1, x + 1) - grey(y + 1, x));
      values[row * kAnchorSide + column] = upper + (p.y - y) * (lower - upper);
    }
  }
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

// `map` leads from the coarser picture to the finer.
std::optional<Overlap> SuperimposeOnCoarser(const cv::Mat3b& coarse, const cv::Mat3b& fine,
                                            PixelMap map) {
  const double scale = ScaleOf(map);
  if (!(scale < kMostScale)) return std::nullopt;
  const auto shared_area = [&] {
    return cv::boundingRect(MappedFrame(fine.size(), map.inv())) & cv::Rect({}, coarse.size());
  };
  const auto too_small = [](cv::Rect r) { return std::min(r.width, r.height) < kLeastOverlapSide; };
  cv::Rect area = shared_area();
  if (too_small(area)) return std::nullopt;

  const cv::Mat3b smooth_coarse = Smoothed(coarse, 0.9);
  const cv::Mat3b smooth_fine = Smoothed(fine, 0.9 * scale);
  const cv::Mat1b fine_grey = GreyOf(smooth_fine);
  std::vector<Anchor> anchors = ChooseAnchors(GreyOf(smooth_coarse), area);
  for (int step = 0; step < kMostSteps; ++step) {
    if (StepTowards(fine_grey, area, anchors, map) < 0.03) break;
  }
  if (!(std::abs(std::log(ScaleOf(map) / scale)) < 0.2)) return std::nullopt;
  area = shared_area();
  if (too_small(area)) return std::nullopt;

  Overlap overlap{.first = smooth_coarse(area), .mask = cv::Mat1b::zeros(area.size()), .map = map};
  const PixelMap from_area = map * PixelMap(1, 0, area.x, 0, 1, area.y, 0, 0, 1);
  cv::warpAffine(smooth_fine, overlap.second, from_area.get_minor<2, 3>(0, 0), area.size(),
                 cv::INTER_LINEAR | cv::WARP_INVERSE_MAP, cv::BORDER_REPLICATE);
  const auto frame = MappedFrame(fine.size(), from_area.inv(), (kEdgeMargin + 0.5) * scale);
  cv::fillConvexPoly(overlap.mask, std::vector<cv::Point>(frame.begin(), frame.end()), 255);
  cv::rectangle(overlap.mask, cv::Rect({}, area.size()), 0, kEdgeMargin);
  for (const Anchor& anchor : anchors) {
    if (!area.contains(anchor.at)) continue;
    if (anchor.correlation < kAnchoredCorrelation) {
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
                                   const PixelMap& map) {
  if (ScaleOf(map) >= 1) return SuperimposeOnCoarser(first, second, map);
  if (!(ScaleOf(map) > 1 / kMostScale)) return std::nullopt;
  std::optional<Overlap> overlap = SuperimposeOnCoarser(second, first, map.inv());
  if (overlap) {
    std::swap(overlap->first, overlap->second);
    overlap->map = overlap->map.inv();
  }
  return overlap;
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
