#include "ui/base/theme.h"

#include <QApplication>
#include <QPainter>
#include <QPalette>
#include <QProxyStyle>
#include <QSettings>
#include <QStyleOption>

namespace akin::ui {
namespace {

class PlainFusion : public QProxyStyle {
 public:
  PlainFusion() : QProxyStyle("Fusion") {}

  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* answer) const override {
    if (hint == SH_DialogButtonBox_ButtonsHaveIcons) return 0;
    if (hint == SH_Slider_AbsoluteSetButtons) return Qt::LeftButton;
    if (hint == SH_Menu_Scrollable) return 1;
    return QProxyStyle::styleHint(hint, option, widget, answer);
  }

  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override {
    // The tray lies in a tool bar, and would cover parts of its lines.
    if (element != CE_ToolBar) QProxyStyle::drawControl(element, option, painter, widget);
  }

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    QProxyStyle::drawPrimitive(element, option, painter, widget);
    if (element != PE_PanelMenu) return;
    // Fusion's own edge is lost in the dark theme.
    painter->save();
    painter->setPen(option->palette.mid().color());
    painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
    painter->restore();
  }
};

struct Tones {
  QColor window, base, button, text, quiet_text, line;
};

QPalette PaletteOf(const Tones& tones) {
  QPalette palette(tones.button, tones.window);
  for (const auto role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, tones.text);
    palette.setColor(QPalette::Disabled, role, WithAlpha(tones.text, 95));
  }
  palette.setColor(QPalette::Base, tones.base);
  palette.setColor(QPalette::ToolTipBase, tones.base);
  palette.setColor(QPalette::AlternateBase, tones.window);
  palette.setColor(QPalette::PlaceholderText, tones.quiet_text);
  palette.setColor(QPalette::Mid, tones.line);
  palette.setColor(QPalette::Disabled, QPalette::Light, tones.base);  // Etches disabled text.
  palette.setColor(QPalette::Highlight, kAccentColour);
  palette.setColor(QPalette::Link, kAccentColour);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  return palette;
}

}  // namespace

Theme SavedTheme() { return static_cast<Theme>(QSettings().value("theme").toInt()); }

void ApplyTheme(Theme theme) {
  static const bool system_is_dark = QApplication::palette().window().color().lightness() < 128;
  QSettings().setValue("theme", static_cast<int>(theme));
  const bool dark = theme == Theme::kDark || (theme == Theme::kSystem && system_is_dark);
  // The greys are neutral, so that they tint no photograph.
  const Tones light_tones{0xf2f2f2, 0xffffff, 0xf6f6f6, 0x1f1f1f, 0x666666, 0xd2d2d2};
  const Tones dark_tones{0x2b2b2b, 0x1c1c1c, 0x383838, 0xe8e8e8, 0xa3a3a3, 0x484848};
  if (dynamic_cast<PlainFusion*>(QApplication::style()) == nullptr) {
    QApplication::setStyle(new PlainFusion);
  }
  QApplication::setPalette(PaletteOf(dark ? dark_tones : light_tones));
}

QColor WithAlpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

}  // namespace akin::ui
