#pragma once

#include <QCache>
#include <QObject>
#include <QPixmap>
#include <vector>

#include "ui/base/preview.h"
#include "ui/base/worker.h"

namespace akin::ui {

struct Thumbnail {
  QPixmap pixmap;  // Null if the picture has left the collection.
  std::optional<Picture> picture;
};

// In the middle of `box`, or a stand-in while it is null. Returns where the picture lies.
QRectF PaintThumbnail(QPainter& painter, const QRect& box, const Thumbnail* thumbnail);

// Thumbnails at the size they are painted, loaded a few at a time. A view asks for what it paints,
// and paints again on Loaded. Only the latest asks count, so what has scrolled away is never read.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  Thumbnails(const std::filesystem::path& collection_file, int megabytes);

  // In device pixels. Thumbnails of the former size serve until their successors come.
  void SetBox(QSize box);
  // Follows the collection's changes. Only pictures whose pixels have changed are loaded again.
  void Revalidate();

  // Null until loaded. The pointer is good until the event loop runs.
  const Thumbnail* Find(const Example& example);
  const Thumbnail* Peek(PictureId picture) const;  // Does not load it.

  // Loads it when nothing visible is waiting.
  void Prefetch(PictureId picture);

 Q_SIGNALS:
  void Loaded();

 private:
  struct Entry {
    Thumbnail thumbnail;
    int generation = 0;
    bool sharp = false;  // The original has no more detail to give at this size.
  };

  const Entry* Want(const Example& example, std::vector<Example>& queue);
  void Compare(PictureId id, std::optional<Picture> now);
  void LoadWanted();
  void LoadNextOriginal();
  void Store(const Example& example, Preview preview, int generation, bool sharp);

  QCache<qint64, Entry> cache_;
  QSize box_{1, 1};
  int generation_ = 0;
  std::vector<Example> visible_;
  std::vector<Example> nearby_;
  std::optional<Picture> blurred_;  // The first visible one that is not sharp.
  bool scheduled_ = false;
  Worker loader_;
  Worker original_loader_;
};

}  // namespace akin::ui
