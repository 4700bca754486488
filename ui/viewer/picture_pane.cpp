#include "ui/viewer/picture_pane.h"

namespace akin::ui {

PicturePane::PicturePane(const std::filesystem::path& collection_file)
    : originals_(collection_file), worker_(collection_file) {
  zoom_settled_.setSingleShot(true);
  zoom_settled_.setInterval(120);
  connect(&zoom_settled_, &QTimer::timeout, this, &PicturePane::RequestOriginal);
  connect(this, &PictureView::ZoomChanged, &zoom_settled_, qOverload<>(&QTimer::start));
  connect(&originals_, &Originals::Decoded, this, &PicturePane::ShowOriginal);
  const auto fail = [this](PictureId picture, const QString& reason) {
    if (picture != id_) return;
    read_error_ = reason;
    Q_EMIT DetailsChanged();
  };
  connect(&originals_, &Originals::Failed, this, fail);
  connect(&worker_, &Worker::Failed, this, [this, fail](const QString& reason) {
    SetImage({}, {});
    fail(id_.value_or(0), reason);
  });
}

void PicturePane::Show(const Example& example, std::optional<PictureId> next) {
  id_ = example.picture;
  next_ = next;
  picture_.reset();
  read_error_.clear();
  // While stepping, the last picture stays for the moment that the next takes, so nothing flashes.
  if (!isVisible()) SetImage({}, {});
  worker_.Abandon();
  worker_.Post([example](WorkerContext& context) { return LoadPreview(context, example); },
               [this](const Preview& preview) { Take(preview); });
}

void PicturePane::Take(const Preview& preview) {
  picture_ = preview.picture;
  SetImage(preview.image,
           picture_ ? QSize(picture_->width, picture_->height) : preview.image.size());
  ShowOriginal();
  RequestOriginal();
  Q_EMIT DetailsChanged();
}

void PicturePane::RequestOriginal() {
  constexpr int kMostSide = 10'000;
  if (!picture_ || picture_->offline || !read_error_.isEmpty()) return;
  const int fitting = qRound(std::max({width(), height(), 1}) * devicePixelRatio());
  int side = fitting;
  const double shown = std::max(picture_->width, picture_->height) * Zoom();
  while (side + 1 < shown) side *= 2;
  originals_.Want(*picture_, std::min(side, kMostSide), next_, fitting);
}

void PicturePane::ShowOriginal() {
  if (!picture_) return;
  const auto [image, size] = originals_.Find(*picture_);
  if (!image.isNull() && image.cacheKey() != Image().cacheKey()) SetImage(image, size);
}

}  // namespace akin::ui
