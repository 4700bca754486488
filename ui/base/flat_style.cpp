#include "ui/base/flat_style.h"

#include <QPainter>
#include <QStyleOption>

#include "ui/base/icons.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

void PaintRounded(QPainter& painter, const QRectF& box, const QColor& fill,
                  const QColor& edge = Qt::transparent, double radius = 6) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(edge);
  painter.setBrush(fill);
  painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
  painter.restore();
}

bool HasKeyboard(const QStyleOption& option) {
  return option.state.testFlags(QStyle::State_HasFocus | QStyle::State_KeyboardFocusChange);
}

void PaintButton(QPainter& painter, const QStyleOption& option, bool raised) {
  using enum QStyle::StateFlag;
  if (raised)
    PaintRounded(painter, option.rect, option.palette.button().color(),
                 option.palette.mid().color());
  if (option.state & State_On)
    PaintRounded(painter, option.rect, WithAlpha(kAccentColour, 56),
                 raised ? kAccentColour : Qt::transparent);
  if (option.state.testFlags(State_Enabled | State_MouseOver) || option.state & State_Sunken) {
    PaintRounded(painter, option.rect, WithAlpha(Qt::gray, option.state & State_Sunken ? 70 : 36));
  }
}

void PaintCheckBox(QPainter& painter, const QStyleOption& option) {
  const bool partly = option.state.testFlag(QStyle::State_NoChange);
  if (!partly && !option.state.testFlag(QStyle::State_On)) {
    return PaintRounded(painter, option.rect, option.palette.base().color(),
                        option.palette.placeholderText().color(), 3);
  }
  PaintRounded(painter, option.rect,
               option.state & QStyle::State_Enabled ? kAccentColour : Qt::gray,
               option.state & QStyle::State_Selected ? Qt::white : Qt::transparent, 3);
  if (partly)
    return painter.fillRect(QRectF(QRectF(option.rect).center() - QPointF(4, 1), QSizeF(8, 2)),
                            Qt::white);
  PaintGlyph(painter, Glyph::kTick, option.rect, Qt::white, 3);
}

void PaintRadioButton(QPainter& painter, const QStyleOption& option) {
  const bool on = option.state.testFlag(QStyle::State_On);
  const double radius = option.rect.height() / 2.0;
  const QColor ring = option.state & QStyle::State_Enabled
                          ? option.palette.placeholderText().color()
                          : option.palette.mid().color();
  PaintRounded(painter, option.rect, on ? kAccentColour : option.palette.base().color(),
               on ? kAccentColour : ring, radius);
  if (on)
    PaintRounded(painter, option.rect.adjusted(4, 4, -4, -4), Qt::white, Qt::transparent, radius);
}

void PaintSlider(QPainter& painter, const QStyleOptionComplex& option, const QRect& handle) {
  const QPointF centre = QRectF(handle).center();
  const QColor colour =
      option.state & QStyle::State_Enabled ? kAccentColour : option.palette.mid().color();
  QRectF groove(option.rect.left() + 2, centre.y() - 2.5, option.rect.width() - 4, 5);
  PaintRounded(painter, groove, WithAlpha(Qt::gray, 80), Qt::transparent, 2);
  groove.setRight(centre.x());
  PaintRounded(painter, groove, colour, Qt::transparent, 2);
  const QRectF knob(centre - QPointF(7, 7), QSizeF(14, 14));
  PaintRounded(painter, knob, HasKeyboard(option) ? colour : Qt::white,
               WithAlpha(Qt::darkGray, 190), 7);
}

// A scroll bar has no arrows, so its handle runs along all of it.
QRect ScrollBarPart(const QStyleOptionSlider& bar, QStyle::SubControl part) {
  const bool across = bar.orientation == Qt::Horizontal;
  const int length = across ? bar.rect.width() : bar.rect.height();
  const qint64 whole = std::max<qint64>(1, qint64{bar.maximum} - bar.minimum + bar.pageStep);
  const int size =
      std::min(length, std::max(32, static_cast<int>(qint64{length} * bar.pageStep / whole)));
  const int start = QStyle::sliderPositionFromValue(bar.minimum, bar.maximum, bar.sliderPosition,
                                                    length - size, bar.upsideDown);
  const auto stretch = [&](int from, int to) {
    return across ? QRect(from, 0, to - from, bar.rect.height())
                  : QRect(0, from, bar.rect.width(), to - from);
  };
  if (part == QStyle::SC_ScrollBarSlider) return stretch(start, start + size);
  if (part == QStyle::SC_ScrollBarSubPage) return stretch(0, start);
  if (part == QStyle::SC_ScrollBarAddPage) return stretch(start + size, length);
  return part == QStyle::SC_ScrollBarGroove ? bar.rect : QRect();
}

}  // namespace

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* answer) const {
  if (hint == SH_DialogButtonBox_ButtonsHaveIcons || hint == SH_EtchDisabledText) return 0;
  if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
  if (hint == SH_Menu_Scrollable || hint == SH_ScrollBar_LeftClickAbsolutePosition) return 1;
  return QProxyStyle::styleHint(hint, option, widget, answer);
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option,
                           const QWidget* widget) const {
  if (metric == PM_ScrollBarExtent) return 12;
  if (metric == PM_TabBarTabHSpace) return 18;
  if (metric == PM_SplitterWidth) return 1;
  if (metric == PM_MenuButtonIndicator) return 0;
  return QProxyStyle::pixelMetric(metric, option, widget);
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
  const QSize plain = QProxyStyle::sizeFromContents(type, option, size, widget);
  if (type == CT_PushButton) return plain.grownBy({6, 2, 6, 2});
  if (type == CT_ToolButton) return plain.grownBy({2, 2, 2, 2});
  if (type == CT_LineEdit || type == CT_ComboBox || type == CT_TabBarTab)
    return plain.grownBy({0, 2, 0, 2});
  return type == CT_MenuItem && plain.height() > 16 ? plain.grownBy({0, 2, 0, 2}) : plain;
}

QRect FlatStyle::subControlRect(ComplexControl control, const QStyleOptionComplex* option,
                                SubControl part, const QWidget* widget) const {
  const auto* bar = qstyleoption_cast<const QStyleOptionSlider*>(option);
  if (control == CC_ScrollBar && bar != nullptr) return ScrollBarPart(*bar, part);
  return QProxyStyle::subControlRect(control, option, part, widget);
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option,
                              QPainter* painter, const QWidget* widget) const {
  const QColor line = option->palette.mid().color();
  const auto* frame = qstyleoption_cast<const QStyleOptionFrame*>(option);
  if (element == PE_PanelButtonCommand || element == PE_PanelButtonTool) {
    PaintButton(*painter, *option, !(option->state & State_AutoRaise));
  } else if (element == PE_PanelLineEdit && frame != nullptr && frame->lineWidth > 0) {
    PaintRounded(*painter, option->rect, option->palette.base().color(),
                 option->state & State_HasFocus ? kAccentColour : line);
  } else if (element == PE_IndicatorCheckBox || element == PE_IndicatorItemViewItemCheck) {
    PaintCheckBox(*painter, *option);
  } else if (element == PE_IndicatorRadioButton) {
    PaintRadioButton(*painter, *option);
  } else if (element == PE_FrameTabBarBase) {
    painter->fillRect(QRect(option->rect.bottomLeft(), option->rect.bottomRight()), line);
  } else if (element == PE_PanelMenu) {
    painter->fillRect(option->rect, line);
    painter->fillRect(option->rect.adjusted(1, 1, -1, -1), option->palette.base());
  } else {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
  }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
  const QRect& box = option->rect;
  const auto* progress = qstyleoption_cast<const QStyleOptionProgressBar*>(option);
  if (element == CE_TabBarTabShape) {
    if (option->state & State_Selected)
      painter->fillRect(box.left() + 6, box.bottom() - 2, box.width() - 12, 3, kAccentColour);
  } else if (element == CE_Splitter) {
    painter->fillRect(box, option->palette.mid());
  } else if (element == CE_ProgressBarGroove) {
    PaintRounded(*painter, box, WithAlpha(Qt::gray, 70), Qt::transparent, 3);
  } else if (element == CE_ProgressBarContents && progress != nullptr && progress->maximum > 0) {
    const double done = 1.0 * std::max(0, progress->progress) / progress->maximum;
    PaintRounded(*painter, {box.topLeft(), QSizeF(box.width() * done, box.height())}, kAccentColour,
                 Qt::transparent, 3);
  } else {
    QProxyStyle::drawControl(element, option, painter, widget);
  }
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                   QPainter* painter, const QWidget* widget) const {
  const auto* range = qstyleoption_cast<const QStyleOptionSlider*>(option);
  const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
  if (control == CC_ScrollBar && range != nullptr) {
    const QWidget* area = widget != nullptr ? widget->parentWidget() : nullptr;
    painter->fillRect(option->rect, option->palette.brush(area != nullptr ? area->backgroundRole()
                                                                          : QPalette::Window));
    if (range->maximum == range->minimum) return;
    PaintRounded(*painter, ScrollBarPart(*range, SC_ScrollBarSlider).adjusted(2, 2, -2, -2),
                 WithAlpha(Qt::darkGray, option->state & State_MouseOver ? 220 : 130),
                 Qt::transparent, 4);
  } else if (control == CC_Slider && range != nullptr && range->orientation == Qt::Horizontal) {
    PaintSlider(*painter, *option, subControlRect(control, option, SC_SliderHandle, widget));
  } else if (control == CC_ToolButton && button != nullptr) {
    QStyleOptionToolButton without_arrow = *button;
    without_arrow.features &= ~QStyleOptionToolButton::HasMenu;
    QProxyStyle::drawComplexControl(control, &without_arrow, painter, widget);
  } else {
    QProxyStyle::drawComplexControl(control, option, painter, widget);
  }
}

}  // namespace akin::ui
