#include "ui/base/icons.h"

#include <QGuiApplication>
#include <QIconEngine>
#include <QPainter>
#include <QPainterPath>
#include <QPalette>

namespace akin::ui {
namespace {

constexpr double kGlyphSide = 24;

QPainterPath Lines(std::initializer_list<QPolygonF> lines) {
  QPainterPath path;
  for (const QPolygonF& line : lines) path.addPolygon(line);
  return path;
}

using Line = QList<QPointF>;

QPainterPath WithFrame(QPainterPath path, const QRectF& frame = {3, 4.5, 18, 15}) {
  path.addRoundedRect(frame, 2, 2);
  return path;
}

QPainterPath WithRing(QPainterPath path, QPointF centre, double radius) {
  path.addEllipse(centre, radius, radius);
  return path;
}

QPainterPath WithArc(QPainterPath path, const QRectF& box, double start, double sweep) {
  path.arcMoveTo(box, start);
  path.arcTo(box, start, sweep);
  return path;
}

QPainterPath Mirrored(const QPainterPath& path) {
  return QTransform(-1, 0, 0, 1, kGlyphSide, 0).map(path);
}

QPainterPath Outline(Glyph glyph) {
  switch (glyph) {
    case Glyph::kBack:
      return Lines({Line{{11, 5}, {4, 12}, {11, 19}}, Line{{4, 12}, {20, 12}}});
    case Glyph::kCalendar:
      return WithFrame(
          Lines({Line{{4, 10}, {20, 10}}, Line{{8.5, 3}, {8.5, 7}}, Line{{15.5, 3}, {15.5, 7}}}),
          {4, 5, 16, 15});
    case Glyph::kCompare:
      return WithFrame(WithFrame({}, {2.5, 6, 8, 12}), {13.5, 6, 8, 12});
    case Glyph::kDown:
      return Lines({Line{{5, 9}, {12, 16}, {19, 9}}});
    case Glyph::kExplore:
      return WithRing(Lines({Line{{16, 8}, {13.5, 13.5}, {8, 16}, {10.5, 10.5}, {16, 8}}}),
                      {12, 12}, 9);
    case Glyph::kFound:
      return WithRing(Lines({Line{{8, 12.5}, {11, 15.5}, {16, 9}}}), {12, 12}, 9);
    case Glyph::kMenu:
      return Lines({Line{{4, 6}, {20, 6}}, Line{{4, 12}, {20, 12}}, Line{{4, 18}, {20, 18}}});
    case Glyph::kSidebar:
      return WithFrame(Lines({Line{{9, 4.5}, {9, 19.5}}}));
    case Glyph::kSidePanel:
      return Mirrored(Outline(Glyph::kSidebar));
    case Glyph::kSort:
      return Lines({Line{{8, 19}, {8, 5}}, Line{{4, 9}, {8, 5}, {12, 9}}, Line{{16, 5}, {16, 19}},
                    Line{{12, 15}, {16, 19}, {20, 15}}});
    case Glyph::kTrash:
      return Lines({Line{{4, 7}, {20, 7}}, Line{{6, 7}, {7, 20}, {17, 20}, {18, 7}},
                    Line{{9, 7}, {9.5, 4}, {14.5, 4}, {15, 7}}});
    case Glyph::kCross:
      return Lines({Line{{6.5, 6.5}, {17.5, 17.5}}, Line{{17.5, 6.5}, {6.5, 17.5}}});
    case Glyph::kExport:
      return Lines({Line{{4, 14}, {4, 20}, {20, 20}, {20, 14}}, Line{{12, 15}, {12, 4}},
                    Line{{7.5, 8.5}, {12, 4}, {16.5, 8.5}}});
    case Glyph::kFit:
      return Lines({Line{{4, 9}, {4, 4}, {9, 4}}, Line{{15, 4}, {20, 4}, {20, 9}},
                    Line{{20, 15}, {20, 20}, {15, 20}}, Line{{9, 20}, {4, 20}, {4, 15}}});
    case Glyph::kFolder:
      return Lines({Line{{3, 5}, {9, 5}, {11.5, 8}, {21, 8}, {21, 19}, {3, 19}, {3, 5}}});
    case Glyph::kInfo:
      return WithRing(Lines({Line{{12, 11}, {12, 16.5}}, Line{{12, 7.5}, {12, 7.7}}}), {12, 12}, 9);
    case Glyph::kNext:
      return Lines({Line{{9, 5}, {16, 12}, {9, 19}}});
    case Glyph::kOffline:
      return WithRing(Lines({Line{{6.5, 17.5}, {17.5, 6.5}}}), {12, 12}, 8);
    case Glyph::kPause:
      return Lines({Line{{8.5, 6}, {8.5, 18}}, Line{{15.5, 6}, {15.5, 18}}});
    case Glyph::kPicture:
      return WithRing(WithFrame(Lines({Line{{6, 19}, {15, 11}, {21, 16}}})), {8, 9.5}, 1.2);
    case Glyph::kPlus:
      return Lines({Line{{12, 5}, {12, 19}}, Line{{5, 12}, {19, 12}}});
    case Glyph::kPrevious:
      return Mirrored(Outline(Glyph::kNext));
    case Glyph::kRectangle:
      return Lines({Line{{7, 3}, {7, 17}, {21, 17}}, Line{{3, 7}, {17, 7}, {17, 21}}});
    case Glyph::kRedo:
      return Mirrored(Outline(Glyph::kUndo));
    case Glyph::kRegions:
      return WithFrame(
          Lines({Line{{3, 14}, {8, 11}, {13, 13}, {15, 19.5}}, Line{{13, 13}, {16, 4.5}}}));
    case Glyph::kResume:
      return Lines({Line{{8, 5.5}, {18, 12}, {8, 18.5}, {8, 5.5}}});
    case Glyph::kSaved:
      return Lines({Line{{6, 4}, {18, 4}, {18, 20}, {12, 15.5}, {6, 20}, {6, 4}}});
    case Glyph::kSearch:
      return WithRing(Lines({Line{{15, 15}, {20, 20}}}), {10.5, 10.5}, 6);
    case Glyph::kStack:
      return WithFrame(Lines({Line{{8, 4.5}, {20, 4.5}, {20, 15}}}), {4, 8.5, 12, 11});
    case Glyph::kTag:
      return WithRing(Lines({Line{{4, 4}, {12, 4}, {21, 13}, {13, 21}, {4, 12}, {4, 4}}}),
                      {8.5, 8.5}, 0.7);
    case Glyph::kTick:
      return Lines({Line{{5.5, 12.5}, {10, 17}, {18.5, 7.5}}});
    case Glyph::kUndo:
      return WithArc(
          Lines({Line{{9, 4}, {4, 9}, {9, 14}}, Line{{4, 9}, {15, 9}}, Line{{10, 19}, {15, 19}}}),
          {10, 9, 10, 10}, 90, -180);
    case Glyph::kWarning:
      return Lines({Line{{12, 3.5}, {21.5, 20}, {2.5, 20}, {12, 3.5}}, Line{{12, 10}, {12, 13.5}},
                    Line{{12, 16.8}, {12, 17}}});
  }
  return {};
}

class GlyphEngine : public QIconEngine {
 public:
  explicit GlyphEngine(Glyph glyph) : glyph_(glyph) {}

  QIconEngine* clone() const override { return new GlyphEngine(glyph_); }

  void paint(QPainter* painter, const QRect& box, QIcon::Mode mode, QIcon::State) override {
    const QColor colour = QGuiApplication::palette().color(
        mode == QIcon::Disabled ? QPalette::Disabled : QPalette::Active, QPalette::Text);
    PaintGlyph(*painter, glyph_, box, colour);
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    QPixmap result(size);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    paint(&painter, result.rect(), mode, state);
    return result;
  }

 private:
  Glyph glyph_;
};

}  // namespace

void PaintGlyph(QPainter& painter, Glyph glyph, const QRectF& box, const QColor& colour,
                double line_width) {
  const double scale = std::min(box.width(), box.height()) / kGlyphSide;
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(box.center());
  painter.scale(scale, scale);
  painter.translate(-kGlyphSide / 2, -kGlyphSide / 2);
  painter.strokePath(Outline(glyph),
                     QPen(colour, line_width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.restore();
}

QIcon Icon(Glyph glyph) { return QIcon(new GlyphEngine(glyph)); }

}  // namespace akin::ui
