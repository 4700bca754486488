#include "ui/base/theme.h"

#include <QApplication>
#include <QPalette>
#include <QSettings>

#include "ui/base/flat_style.h"

namespace akin::ui {
namespace {

struct Tones {
  QColor window, base, button, text, quiet_text, line, link;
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
  palette.setColor(QPalette::Highlight, kAccentColour);
  palette.setColor(QPalette::Link, tones.link);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  return palette;
}

Theme DesktopsTheme() { return static_cast<Theme>(QSettings().value("desktop-theme").toInt()); }

}  // namespace

Theme SavedTheme() { return static_cast<Theme>(QSettings().value("theme").toInt()); }

void SetDesktopTheme(Theme theme) {
  if (theme == DesktopsTheme()) return;
  QSettings().setValue("desktop-theme", static_cast<int>(theme));
  ApplyTheme(SavedTheme());
}

void ApplyTheme(Theme theme) {
  static const bool palette_is_dark = QApplication::palette().window().color().lightness() < 128;
  if (theme != SavedTheme()) QSettings().setValue("theme", static_cast<int>(theme));
  if (theme == Theme::kSystem) theme = DesktopsTheme();
  const bool dark = theme == Theme::kDark || (theme == Theme::kSystem && palette_is_dark);
  // The greys are neutral, so that they tint no photograph.
  const Tones light_tones{0xf5f5f5, 0xffffff, 0xffffff, 0x1f1f1f, 0x666666, 0xdadada, 0x2563c0};
  const Tones dark_tones{0x262626, 0x191919, 0x363636, 0xe8e8e8, 0xa3a3a3, 0x414141, 0x7db0fa};
  if (dynamic_cast<FlatStyle*>(QApplication::style()) == nullptr) {
    QApplication::setStyle(new FlatStyle);
  }
  QApplication::setPalette(PaletteOf(dark ? dark_tones : light_tones));
}

QColor Blend(const QColor& from, const QColor& to, float share) {
  return QColor::fromRgbF(std::lerp(from.redF(), to.redF(), share),
                          std::lerp(from.greenF(), to.greenF(), share),
                          std::lerp(from.blueF(), to.blueF(), share));
}

QColor WithAlpha(QColor colour, int alpha) {
  colour.setAlpha(alpha);
  return colour;
}

}  // namespace akin::ui
