#pragma once

#include <QTimer>

#include "ui/viewer/originals.h"
#include "ui/viewer/picture_view.h"

namespace akin::ui {

// A PictureView that loads its picture: the thumbnail at once, then the original in as much detail
// as the zoom needs.
class PicturePane : public PictureView {
  Q_OBJECT

 public:
  explicit PicturePane(const std::filesystem::path& collection_file);

  // `next` is decoded ahead.
  void Show(const Example& example, std::optional<PictureId> next = {});

  // None while it is loaded, and for a picture from outside.
  const std::optional<Picture>& Details() const { return picture_; }
  const QString& ReadError() const { return read_error_; }  // Why only the thumbnail is shown.

 Q_SIGNALS:
  void DetailsChanged();

 private:
  void Take(const Preview& preview);
  void RequestOriginal();
  void ShowOriginal();

  std::optional<PictureId> id_;
  std::optional<PictureId> next_;
  std::optional<Picture> picture_;
  QString read_error_;
  QTimer zoom_settled_;
  Originals originals_;
  Worker worker_;
};

}  // namespace akin::ui
