#pragma once

#include <QColor>

namespace akin::ui {

enum class Theme { kSystem, kLight, kDark };

Theme SavedTheme();

// Also remembers it for the next start.
void ApplyTheme(Theme theme);

// What the desktop asks for. It is remembered, so that the next start does not flash.
void SetDesktopTheme(Theme theme);

inline constexpr QColor kAccentColour(0x2f, 0x74, 0xda);
inline constexpr QColor kWarningColour(0xd9, 0x82, 0x0b);

// White reads on both. Marks also differ in shape, so colour is never the only sign.
inline constexpr QColor kRelevantColour(0x18, 0x8a, 0x50);
inline constexpr QColor kIrrelevantColour(0xcf, 0x3f, 0x36);

// Around a picture in the viewer, in either theme: white would glare.
inline constexpr QColor kSurroundColour(0x1c, 0x1c, 0x1c);
// Behind white text that lies on a picture.
inline constexpr QColor kShadeColour(20, 22, 26, 175);

QColor Blend(const QColor& from, const QColor& to, float share);
QColor WithAlpha(QColor colour, int alpha);

}  // namespace akin::ui
