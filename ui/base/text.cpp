#include "ui/base/text.h"

#include <QDateTime>
#include <QFile>
#include <QLabel>
#include <QLocale>
#include <QTimeZone>

#include "core/store/catalogue.h"

namespace akin::ui {

QString PathText(const std::filesystem::path& path) {
  constexpr char16_t kControlPictures = 0x2400;
  QString text = Text(path.native());
  for (QChar& character : text) {
    if (character < u' ') character = QChar(kControlPictures + character.unicode());
  }
  return text;
}

QString Text(std::string_view utf8) { return QString::fromUtf8(QByteArrayView(utf8)); }

QString QuotedText(std::string_view utf8) { return QObject::tr("“%1”").arg(Text(utf8)); }

std::filesystem::path ToPath(const QString& name) { return QFile::encodeName(name).toStdString(); }

QString CountText(std::size_t count) { return QLocale().toString(static_cast<qulonglong>(count)); }

QString PercentText(float share) { return QLocale().toString(qRound(share * 100)) + u'%'; }

QString Counted(std::size_t count, const QString& one, const QString& many) {
  return count == 1 ? one : many.arg(CountText(count));
}

QString PicturesText(std::size_t count) {
  return Counted(count, QObject::tr("1 picture"), QObject::tr("%1 pictures"));
}

QString BytesText(std::int64_t bytes) {
  return QLocale().formattedDataSize(bytes, 1, QLocale::DataSizeSIFormat);
}

QDate ToDate(std::chrono::local_days day) {
  return QDate(1970, 1, 1).addDays(day.time_since_epoch().count());
}

QString DayText(const Picture& picture) {
  return QLocale().toString(ToDate(std::chrono::floor<std::chrono::days>(picture.taken)),
                            QObject::tr("d MMM yyyy"));
}

QString DetailsText(const Picture& picture) {
  // The camera's clock has no zone, so it is shown as it stands.
  const QDateTime taken =
      QDateTime::fromSecsSinceEpoch(picture.taken.time_since_epoch().count(), QTimeZone::utc());
  const QStringList formats = {QObject::tr("yyyy"), QObject::tr("MMM yyyy"),
                               QObject::tr("d MMM yyyy"), QObject::tr("d MMM yyyy, HH:mm")};
  const QString date =
      QLocale().toString(taken, formats.value(static_cast<int>(picture.date_precision)));
  QStringList parts = {QStringLiteral("%1 × %2").arg(picture.width).arg(picture.height),
                       BytesText(picture.file_size),
                       picture.dated ? date : QObject::tr("modified %1").arg(date)};
  if (picture.offline) parts << QObject::tr("offline");
  return parts.join(kDot);
}

QFont ScaledFont(QFont font, double scale, bool bold) {
  font.setPointSizeF(font.pointSizeF() * scale);
  font.setBold(bold);
  return font;
}

QString PlainTooltip(const QString& text) {
  return QStringLiteral("<p style='white-space:pre-wrap'>%1</p>").arg(text.toHtmlEscaped());
}

QLabel* PlainLabel(const QString& text, QWidget* parent) {
  auto* label = new QLabel(parent);
  label->setTextFormat(Qt::PlainText);
  label->setWordWrap(true);
  label->setText(text);
  return label;
}

QLabel* QuietLabel(const QString& text, QWidget* parent) {
  QLabel* label = PlainLabel(text, parent);
  label->setForegroundRole(QPalette::PlaceholderText);
  return label;
}

QLabel* HeadingLabel(const QString& text, double scale) {
  QLabel* label = PlainLabel(text);
  label->setFont(ScaledFont(label->font(), scale, true));
  return label;
}

}  // namespace akin::ui
