#include "ui/base/preview.h"

#include <QPainter>
#include <opencv2/imgproc.hpp>

#include "core/base/parallel.h"
#include "core/features/jseg_regions.h"
#include "core/image/decoder.h"
#include "core/image/segmentation/region_map.h"
#include "core/image/thumbnail.h"
#include "core/search/thing_outlines.h"
#include "core/store/descriptions.h"

namespace akin::ui {
namespace {

// Grey, since black would not show on a dark picture, nor white on a bright one.
constexpr QColor kVeil(128, 128, 128, 205);

QImage ToImage(const cv::Mat3b& pixels) {
  const auto stride = static_cast<qsizetype>(pixels.step);
  return QImage(pixels.data, pixels.cols, pixels.rows, stride, QImage::Format_RGB888)
      .convertToFormat(QImage::Format_RGB32);
}

QPainterPath ShapeOf(const cv::Mat1b& mask) {
  std::vector<std::vector<cv::Point>> contours;
  cv::findContours(mask, contours, cv::RETR_LIST, cv::CHAIN_APPROX_SIMPLE);
  QPainterPath shape;
  for (const auto& contour : contours) {
    std::vector<cv::Point> corners;
    cv::approxPolyDP(contour, corners, 0.8, true);
    QPolygonF polygon;
    for (const cv::Point& corner : corners) {
      polygon << QPointF(corner.x / (mask.cols - 1.0), corner.y / (mask.rows - 1.0));
    }
    shape.addPolygon(polygon);
    shape.closeSubpath();
  }
  return shape;
}

QPainterPath ShapeOfPart(const RegionShapes& shapes, const Example& example) {
  QPainterPath part;
  if (example.area) part.addRect(ToRect(*example.area));
  for (const int region : example.regions) {
    if (region < std::ssize(shapes)) part.addPath(shapes[region]);
  }
  return part;
}

}  // namespace

Preview LoadPreview(WorkerContext& context, const Example& example) {
  Preview preview;
  if (example.picture) preview.picture = LoadPicture(context.Store(), *example.picture);
  const Bytes jpeg =
      example.picture ? LoadThumbnail(context.Store(), *example.picture) : example.thumbnail;
  if (!jpeg.empty()) preview.image = ToImage(DecodeThumbnail(jpeg));
  return preview;
}

QImage SquareAround(const QImage& image, const Area& area) {
  const QRectF part = FractionsTo(image.rect()).mapRect(ToRect(area));
  const int side = std::max(1, qRound(std::max(part.width(), part.height())));
  const QSize size = QSize(side, side).boundedTo(image.size());
  const auto start = [](double middle, int length, int whole) {
    return std::clamp(qRound(middle - length / 2.0), 0, whole - length);
  };
  return image.copy({{start(part.center().x(), size.width(), image.width()),
                      start(part.center().y(), size.height(), image.height())},
                     size});
}

Preview LoadPartPreview(WorkerContext& context, const Example& example) {
  Preview preview = LoadPreview(context, example);
  if (preview.image.isNull()) return preview;
  if (example.area) {
    preview.image = SquareAround(preview.image, *example.area);
  } else if (example.IsPart()) {
    const RegionShapes shapes = LoadRegionShapes(context, example);
    const QRect whole = preview.image.rect();
    QPainter painter(&preview.image);
    VeilAroundPart(painter, whole, shapes, example);
    painter.end();
    const QRect part =
        FractionsTo(whole).mapRect(ShapeOfPart(shapes, example).boundingRect()).toAlignedRect();
    const int margin = std::max(whole.width(), whole.height()) / 12;
    if (!part.isEmpty())
      preview.image = preview.image.copy(part.adjusted(-margin, -margin, margin, margin) & whole);
  }
  return preview;
}

std::vector<Preview> LoadPartPreviews(WorkerContext& context, std::span<const Example> examples) {
  std::vector<Preview> previews(examples.size());
  const auto attempt = [&](std::size_t i, const auto& step) {
    try {
      step();
    } catch (const std::exception&) {
      previews[i] = {};
    }
  };
  std::vector<PictureId> ids(examples.size());
  std::ranges::transform(examples, ids.begin(),
                         [](const Example& example) { return example.picture.value_or(0); });
  const std::vector<std::optional<Picture>> pictures = LoadPictures(context.Store(), ids);
  std::vector<Bytes> jpegs(examples.size());
  for (std::size_t i = 0; i < examples.size(); ++i) {
    attempt(i, [&] {
      if (pictures[i] && !examples[i].IsPart()) {
        previews[i].picture = pictures[i];
        jpegs[i] = LoadThumbnail(context.Store(), ids[i]);
      } else {
        previews[i] = LoadPartPreview(context, examples[i]);
      }
    });
  }
  ParallelFor(examples.size(), [&](std::size_t i) {
    if (!jpegs[i].empty())
      attempt(i, [&] { previews[i].image = ToImage(DecodeThumbnail(jpegs[i])); });
  });
  return previews;
}

RegionShapes LoadRegionShapes(WorkerContext& context, const Example& example) {
  const FeatureSet regions = example.picture
                                 ? LoadRegions(context.Store(), *example.picture)
                                 : *Description(example.thumbnail).Features(JsegFamily());
  // Enlarged and rounded off, so that outlines show no steps at the size of a screen.
  constexpr int kEnlargement = 3;
  const cv::Mat1b map =
      ScaleRegionMap(regions.region_map, regions.region_map.size() * kEnlargement);
  RegionShapes shapes;
  shapes.reserve(regions.places.size());
  for (int region = 0; region < std::ssize(regions.places); ++region) {
    shapes.push_back(ShapeOf(map == region));
  }
  return shapes;
}

RegionShapes LoadThingShapes(WorkerContext& context, const Example& example) {
  const Bytes jpeg =
      example.picture ? LoadThumbnail(context.Store(), *example.picture) : example.thumbnail;
  RegionShapes shapes;
  if (!jpeg.empty())
    std::ranges::transform(OutlineThings(jpeg), std::back_inserter(shapes), ShapeOf);
  return shapes;
}

Original DecodeOriginal(WorkerContext& context, const std::filesystem::path& file,
                        int longest_side) {
  const DecodedPicture decoded =
      context.FileDecoder().DecodePixels(file, longest_side, context.job.stop);
  return {ToImage(decoded.pixels), {decoded.size.width, decoded.size.height}};
}

Bytes ThumbnailOf(const QImage& image) {
  QImage opaque(image.size(), QImage::Format_RGB888);
  opaque.fill(Qt::white);
  QPainter(&opaque).drawImage(opaque.rect(), image);
  return EncodeThumbnail(cv::Mat(opaque.height(), opaque.width(), CV_8UC3, opaque.bits(),
                                 static_cast<std::size_t>(opaque.bytesPerLine())));
}

void ShowRegionStrengths(QPainter& painter, const QRectF& box, const RegionShapes& shapes,
                         std::span<const float> strengths) {
  constexpr float kStrong = 0.7F;
  QPainterPath strongest;
  for (std::size_t region = 0; region < std::min(shapes.size(), strengths.size()); ++region) {
    if (strengths[region] >= kStrong) strongest.addPath(shapes[region]);
    QColor veil = kVeil;
    veil.setAlphaF(veil.alphaF() * std::clamp(1 - strengths[region], 0.0F, 1.0F));
    painter.fillPath(FractionsTo(box).map(shapes[region]), veil);
  }
  PaintOutline(painter, FractionsTo(box).map(strongest), std::max(box.width(), box.height()) / 150);
}

void VeilAroundPart(QPainter& painter, const QRectF& box, const RegionShapes& shapes,
                    const Example& example) {
  if (!example.IsPart()) return;
  QPainterPath rest = ShapeOfPart(shapes, example);
  rest.addRect(0, 0, 1, 1);
  painter.fillPath(FractionsTo(box).map(rest), kVeil);
}

void PaintOutline(QPainter& painter, const QPainterPath& lines, double width) {
  painter.strokePath(lines, QPen(QColor(0, 0, 0, 110), 2.3 * width));
  painter.strokePath(lines, QPen(Qt::white, width));
}

void PaintCorners(QPainter& painter, const QRectF& box, double width) {
  const double arm = std::min({box.width() / 3, box.height() / 3, 9 * width});
  QPainterPath lines;
  for (const auto& [x, dx] : {std::pair(box.left(), arm), {box.right(), -arm}}) {
    for (const auto& [y, dy] : {std::pair(box.top(), arm), {box.bottom(), -arm}}) {
      lines.addPolygon(QList<QPointF>{{x + dx, y}, {x, y}, {x, y + dy}});
    }
  }
  PaintOutline(painter, lines, width);
}

QRectF ToRect(const Area& area) { return {area.x, area.y, area.width, area.height}; }

Area ToArea(const QRectF& fractions) {
  return {static_cast<float>(fractions.x()), static_cast<float>(fractions.y()),
          static_cast<float>(fractions.width()), static_cast<float>(fractions.height())};
}

QTransform FractionsTo(const QRectF& box) {
  return {box.width(), 0, 0, box.height(), box.x(), box.y()};
}

QRectF Fitted(QSizeF shape, const QRectF& box) {
  QRectF fitted({}, shape.scaled(box.size(), Qt::KeepAspectRatio));
  fitted.moveCenter(box.center());
  return fitted;
}

}  // namespace akin::ui
