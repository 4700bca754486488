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
  QSize box;       // What it was made for, in device pixels.
  std::optional<Picture> picture;
};

// In the middle of `box`, or a stand-in while it is null. Returns where the picture lies.
QRectF PaintThumbnail(QPainter& painter, const QRect& box, const Thumbnail* thumbnail);

// Thumbnails at the size they are painted, loaded a few at a time. A view asks for what it paints,
// and paints again on Loaded. Only the latest requests count, so what has scrolled away is never
// read.
class Thumbnails : public QObject {
  Q_OBJECT

 public:
  enum class Scaling { kFit, kCrop };

  Thumbnails(const std::filesystem::path& collection_file, int megabytes, Scaling scaling);

  // Follows the collection's changes. Only pictures whose pixels have changed are loaded again.
  void Revalidate();

  // Null until loaded. One made for another box serves until this one comes. The pointer is good
  // until the event loop runs.
  const Thumbnail* Find(const Example& example, QSize box);
  const Thumbnail* Peek(PictureId picture) const;  // Does not load it.

  // Loads it when nothing visible is waiting.
  void Prefetch(PictureId picture, QSize box);

  // For pictures that no view paints yet. Those that have no thumbnail at all are loaded once the
  // visible ones are there, unless the next call comes first.
  void Preload(const std::vector<std::pair<PictureId, QSize>>& pictures);

 Q_SIGNALS:
  void Loaded();

 private:
  struct Request {
    Example example;
    QSize box;

    bool operator==(const Request&) const = default;
  };
  struct Entry {
    Thumbnail thumbnail;
    bool sharp = false;  // The original has no more detail to give at this size.
    bool stale = false;
  };

  const Entry* Want(const Request& request, std::vector<Request>& queue);
  void Compare(PictureId id, std::optional<Picture> now);
  void Schedule();
  std::vector<Request> NextBatch();
  void LoadWanted();
  void LoadNextOriginal();
  void Store(const Request& request, Preview preview, bool sharp);

  Scaling scaling_;
  QCache<qint64, Entry> cache_;
  std::vector<Request> visible_;
  std::vector<Request> upcoming_;
  std::vector<Request> nearby_;
  std::optional<Example> blurred_;  // The first visible one that is not sharp.
  bool scheduled_ = false;
  Worker loader_;
  Worker original_loader_;
};

}  // namespace akin::ui
