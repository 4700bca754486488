#pragma once

#include <QImage>
#include <QPainterPath>
#include <optional>
#include <span>
#include <vector>

#include "core/store/catalogue.h"
#include "core/store/search_request.h"
#include "ui/base/worker.h"

// Pictures as Qt can paint them. The functions that take a WorkerContext run on a worker.
namespace akin::ui {

// Each region's shape, in fractions of the picture's width and height.
using RegionShapes = std::vector<QPainterPath>;

struct Preview {
  QImage image;                    // Null if the picture has left the collection.
  std::optional<Picture> picture;  // None for one from outside.
};

// From the stored thumbnail, so the original may be offline.
Preview LoadPreview(WorkerContext& context, const Example& example);

// The smallest square that holds the area, as far as the picture reaches.
QImage SquareAround(const QImage& image, const Area& area);

// The same as LoadPreview, cut down to the example's rectangle, or to its regions and a veiled
// margin.
Preview LoadPartPreview(WorkerContext& context, const Example& example);

// The same for many, on all cores. One that cannot be loaded has no image.
std::vector<Preview> LoadPartPreviews(WorkerContext& context, std::span<const Example> examples);

RegionShapes LoadRegionShapes(WorkerContext& context, const Example& example);

// Of whole things. None without an image model, and slow with one.
RegionShapes LoadThingShapes(WorkerContext& context, const Example& example);

struct Original {
  QImage image;
  QSize size;  // Of the file as it is now, which may differ from what was indexed.
};

Original DecodeOriginal(WorkerContext& context, const std::filesystem::path& file,
                        int longest_side);

// A pasted picture, as indexing would store it.
Bytes ThumbnailOf(const QImage& image);

// Veils each region of the picture in `box` by as much as its strength falls short of 1, and
// outlines the strongest.
void ShowRegionStrengths(QPainter& painter, const QRectF& box, const RegionShapes& shapes,
                         std::span<const float> strengths);

// Veils all of the picture in `box` but the example's part, if it has one.
void VeilAroundPart(QPainter& painter, const QRectF& box, const RegionShapes& shapes,
                    const Example& example);

// White with a dark edge, so that it shows on any picture.
void PaintOutline(QPainter& painter, const QPainterPath& lines, double width);

// The four corners of a box, as a camera marks its focus.
void PaintCorners(QPainter& painter, const QRectF& box, double width);

QRectF ToRect(const Area& area);
Area ToArea(const QRectF& fractions);

// From fractions of a picture to the `box` in which it is painted.
QTransform FractionsTo(const QRectF& box);

// The largest rectangle of this shape in the middle of `box`.
QRectF Fitted(QSizeF shape, const QRectF& box);

}  // namespace akin::ui
