#include "tests/ui/subjects.h"

#include <QBuffer>
#include <QPainter>
#include <QRandomGenerator>
#include <chrono>

#include "tests/support/pictures.h"

namespace akin::test {

QImage DrawSubject(Subject subject, int seed, QSize size) {
  QRandomGenerator random(seed * 3 + static_cast<int>(subject));
  const int hue = 120 * static_cast<int>(subject) + 10;
  const auto colour = [&](int value) {
    return QColor::fromHsv(hue + random.bounded(40), 140 + random.bounded(100),
                           value + random.bounded(50));
  };
  QImage image(size, QImage::Format_RGB32);
  image.fill(colour(200));
  QPainter painter(&image);
  painter.setWindow(0, 0, 120, 90);
  painter.setPen(Qt::NoPen);
  for (int i = 0; i < 5; ++i) {
    painter.setBrush(colour(60));
    const QRect box(random.bounded(90), random.bounded(60), 30, 30);
    if (subject == Subject::kDiscs) painter.drawEllipse(box);
    if (subject == Subject::kSquares) painter.drawRect(box);
    if (subject == Subject::kStripes) painter.drawRect(box.x() / 9 + 24 * i, 0, 9, 90);
  }
  return image;
}

void WritePng(const std::filesystem::path& file, const QImage& image) {
  QBuffer png;
  image.save(&png, "PNG");
  WriteFile(file, png.data().toStdString());
}

void WriteSubjects(const std::filesystem::path& folder) {
  using namespace std::chrono;
  for (int subject = 0; const std::string name : {"discs", "squares", "stripes"}) {
    for (int n = 1; n <= kPerSubject; ++n) {
      const auto file = folder / name / (name + std::to_string(n) + ".png");
      WritePng(file, DrawSubject(static_cast<Subject>(subject), n));
      last_write_time(file, file_clock::from_sys(sys_seconds(sys_days(year(2010 + n) / June / 15)) +
                                                 hours(subject + 9)));
    }
    ++subject;
  }
}

}  // namespace akin::test
