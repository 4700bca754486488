#pragma once

#include <QDate>
#include <QFont>
#include <QString>
#include <chrono>
#include <cstddef>
#include <filesystem>
#include <string_view>

class QLabel;
class QWidget;

namespace akin {
struct Picture;
}

namespace akin::ui {

// Between the facts in one line.
inline const QString kDot = QStringLiteral("  ·  ");

// For display only: control characters become visible, and bytes that are not UTF-8 become U+FFFD.
QString PathText(const std::filesystem::path& path);

QString Text(std::string_view utf8);
QString QuotedText(std::string_view utf8);

// The file that one of Qt's file dialogs named.
std::filesystem::path ToPath(const QString& name);

QString CountText(std::size_t count);
QString PercentText(float share);

// `one`, or `many` with the count in place of %1.
QString Counted(std::size_t count, const QString& one, const QString& many);
QString PicturesText(std::size_t count);

QString BytesText(std::int64_t bytes);

QDate ToDate(std::chrono::local_days day);
QString DayText(const Picture& picture);

// Its size, its date and whether it is offline, in one line.
QString DetailsText(const Picture& picture);

QFont ScaledFont(QFont font, double scale, bool bold = false);

// Qt guesses whether a tooltip is markup. This one always shows `text` as it is.
QString PlainTooltip(const QString& text);

// A label that wraps and never reads its text as markup.
QLabel* PlainLabel(const QString& text = {}, QWidget* parent = nullptr);
QLabel* QuietLabel(const QString& text = {}, QWidget* parent = nullptr);
QLabel* HeadingLabel(const QString& text = {}, double scale = 1);

}  // namespace akin::ui
