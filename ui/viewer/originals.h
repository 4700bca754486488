#pragma once

#include <QImage>
#include <QObject>
#include <deque>

#include "core/store/catalogue.h"
#include "ui/base/preview.h"

namespace akin::ui {

// Decodes originals for the viewer: first the one on show, then the one likely to come next.
class Originals : public QObject {
  Q_OBJECT

 public:
  explicit Originals(const std::filesystem::path& collection_file);

  // Without an image if it has not been decoded lately.
  Original Find(const Picture& picture) const;

  // Replaces all earlier requests. `side` is the length wanted of the longer side.
  void Want(const Picture& picture, int side, std::optional<PictureId> next, int next_side);

 Q_SIGNALS:
  void Decoded(akin::PictureId picture);
  void Failed(akin::PictureId picture, const QString& reason);

 private:
  struct Request {
    PictureId picture = 0;
    int side = 0;
  };
  struct Entry {
    Picture picture;
    int side = 0;
    Original original;
  };

  void DecodeNext();
  void Keep(Entry entry);

  std::deque<Request> requests_;
  PictureId decoding_ = 0;
  std::deque<Entry> recent_;
  Worker worker_;
};

}  // namespace akin::ui
