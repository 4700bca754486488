// GridView's sections.

#include <QPainter>
#include <algorithm>

#include "ui/base/text.h"
#include "ui/grid/grid_view.h"

namespace akin::ui {
namespace {

void PaintCutOff(QPainter& painter, const QRect& header, const QString& text,
                 const QPalette& palette) {
  constexpr int kAir = 12;
  painter.setPen(palette.placeholderText().color());
  QRect words;
  painter.drawText(header.adjusted(0, 0, 0, -2), Qt::AlignCenter, text, &words);
  const int y = words.center().y();
  painter.fillRect(QRect(QPoint(header.left(), y), QPoint(words.left() - kAir, y)), palette.mid());
  painter.fillRect(QRect(QPoint(words.right() + kAir, y), QPoint(header.right(), y)),
                   palette.mid());
}

void PaintTitle(QPainter& painter, const QRect& header, const Section& section,
                const QPalette& palette) {
  const QRect line = header.adjusted(1, 0, 0, -4);
  const QFontMetrics metrics = painter.fontMetrics();
  const QString title =
      section.Title(metrics.horizontalAdvance(section.Title()) > line.width() - 12);
  painter.setPen(palette.text().color());
  painter.drawText(line, Qt::AlignBottom, metrics.elidedText(title, Qt::ElideRight, line.width()));
}

}  // namespace

void GridView::PaintHeaders(QPainter& painter) const {
  const Rows rows = RowsInView();
  if (list_.Sections().empty()) return;
  for (auto section = SectionOf(rows.first);
       section != list_.Sections().end() && section->first < rows.end; ++section) {
    const bool cut_off = section->kind == Section::Kind::kCutOff;
    painter.setFont(ScaledFont(font(), 1, !cut_off));
    if (cut_off) {
      PaintCutOff(painter, HeaderInView(section), section->title, palette());
    } else {
      PaintTitle(painter, HeaderInView(section), *section, palette());
    }
  }
}

std::span<const Section>::iterator GridView::SectionOf(int row) const {
  const std::span<const Section> later = list_.Sections().subspan(1);
  return std::ranges::upper_bound(later, row, {}, &Section::first) - 1;
}

int GridView::EndOf(std::span<const Section>::iterator section) const {
  return section + 1 == list_.Sections().end() ? list_.rowCount() : (section + 1)->first;
}

QRect GridView::HeaderInView(std::span<const Section>::iterator section) const {
  return layout_.HeaderOf(section->first, EndOf(section)).translated(0, -verticalOffset());
}

}  // namespace akin::ui
