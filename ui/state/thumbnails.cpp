#include "ui/state/thumbnails.h"

#include <QHashFunctions>
#include <QPainter>
#include <QTimer>
#include <algorithm>

#include "core/base/parallel.h"
#include "ui/base/icons.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

// What is visible comes in one batch. The others are short, since it may have to wait for one.
constexpr std::size_t kVisibleBatch = 96;
constexpr std::size_t kNearbyBatch = 24;

// A whole picture's id; for any other example, a negative hash.
qint64 KeyOf(const Example& example) {
  if (example.picture && !example.IsPart()) return *example.picture;
  const Area area = example.area.value_or(Area());
  const std::size_t hash =
      qHashMulti(qHashBits(example.thumbnail.data(), example.thumbnail.size()),
                 example.picture.value_or(0), area.x, area.y, area.width, area.height,
                 qHashRange(example.regions.begin(), example.regions.end()));
  return -static_cast<qint64>(hash >> 1) - 1;
}

// `original` limits the enlargement, since a tiny picture would be all blur.
QSize FittedSize(QSize original, QSize box) {
  constexpr int kMostEnlargement = 4;
  constexpr int kRounding = 3;  // A tile has its picture's shape, to within this many pixels.
  const QSize size =
      original.scaled(box.boundedTo(original * kMostEnlargement), Qt::KeepAspectRatio);
  const QSize gap = box - size;
  return std::max(gap.width(), gap.height()) <= kRounding ? box : size.expandedTo({1, 1});
}

QImage Scaled(QImage image, QSize original, QSize box, Thumbnails::Scaling scaling) {
  if (scaling == Thumbnails::Scaling::kCrop) {
    image = image.copy(Fitted(box, image.rect()).toAlignedRect() & image.rect());
  } else {
    box = FittedSize(original, box);
  }
  return image.scaled(box, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

struct Item {
  Preview preview;
  bool sharp = true;
};

Item ScaledItem(Preview preview, const Example& example, QSize box, Thumbnails::Scaling scaling) {
  constexpr double kUnnoticedEnlargement = 1.15;
  Item item{std::move(preview)};
  auto& [image, picture] = item.preview;
  if (image.isNull()) return item;
  const int stored_width = image.width();
  const bool whole = picture && !example.IsPart();
  image =
      Scaled(image, whole ? QSize(picture->width, picture->height) : image.size(), box, scaling);
  item.sharp = !picture || picture->offline || !example.regions.empty() ||
               std::min(image.width(), picture->width) <= stored_width * kUnnoticedEnlargement;
  return item;
}

QImage LoadFromOriginal(WorkerContext& context, const Picture& picture,
                        const std::optional<Area>& area, QSize box, Thumbnails::Scaling scaling) {
  constexpr float kSmallestPart = 0.1F;
  const auto mode =
      scaling == Thumbnails::Scaling::kFit ? Qt::KeepAspectRatio : Qt::KeepAspectRatioByExpanding;
  QSize size = QSize(picture.width, picture.height).scaled(box, mode);
  if (area) size /= std::max({area->width, area->height, kSmallestPart});
  const Original original =
      DecodeOriginal(context, picture.path, std::max(size.width(), size.height()));
  const QImage image = area ? SquareAround(original.image, *area) : original.image;
  return Scaled(image, area ? image.size() : original.size, box, scaling);
}

}  // namespace

QRectF PaintThumbnail(QPainter& painter, const QRect& box, const Thumbnail* thumbnail) {
  if (thumbnail == nullptr || thumbnail->pixmap.isNull()) {
    painter.fillRect(box, WithAlpha(Qt::gray, 30));
    if (thumbnail != nullptr) {
      PaintGlyph(painter, Glyph::kOffline, QRectF(box.center() - QPoint(12, 12), QSize(24, 24)),
                 Qt::gray);
    }
    return box;
  }
  // One that was made for this box is copied pixel for pixel, and so stays sharp.
  const double ratio = painter.device()->devicePixelRatio();
  const double scale = thumbnail->box == box.size() * ratio
                           ? 1 / ratio
                           : Fitted(thumbnail->box, box).width() / thumbnail->box.width();
  const QSizeF size = QSizeF(thumbnail->pixmap.size()) * scale;
  const QPointF corner = QRectF(box).center() - QPointF(size.width(), size.height()) / 2;
  const QRectF place(corner.toPoint(), size);
  if (thumbnail->pixmap.size() != thumbnail->box) painter.fillRect(box, WithAlpha(Qt::gray, 22));
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawPixmap(place, thumbnail->pixmap, thumbnail->pixmap.rect());
  return place;
}

Thumbnails::Thumbnails(const std::filesystem::path& collection_file, int megabytes, Scaling scaling)
    : scaling_(scaling),
      cache_(megabytes * 1024),
      loader_(collection_file),
      original_loader_(collection_file) {
  const auto ask_again = [this] {
    visible_.clear();
    nearby_.clear();
    blurred_.reset();
    if (!upcoming_.empty()) Schedule();
    Q_EMIT Loaded();
  };
  for (Worker* worker : {&loader_, &original_loader_}) {
    connect(worker, &Worker::BusyChanged, this, [worker, ask_again] {
      if (!worker->Busy()) ask_again();
    });
  }
}

void Thumbnails::Revalidate() {
  std::vector<PictureId> ids;
  for (const qint64 key : cache_.keys()) {
    if (key > 0) ids.push_back(key);
  }
  loader_.Post([ids](WorkerContext& context) { return LoadPictures(context.Store(), ids); },
               [this, ids](std::vector<std::optional<Picture>> pictures) {
                 for (std::size_t i = 0; i < ids.size(); ++i)
                   Compare(ids[i], std::move(pictures[i]));
               });
}

void Thumbnails::Compare(PictureId id, std::optional<Picture> now) {
  Entry* entry = cache_.object(id);
  if (entry == nullptr) return;
  std::optional<Picture>& before = entry->thumbnail.picture;
  // An original that is back online may give a sharper thumbnail.
  const bool same = before && now && before->fingerprint == now->fingerprint &&
                    (now->offline || !before->offline);
  if (same) {
    before = std::move(now);
  } else {
    entry->stale = true;
  }
}

const Thumbnail* Thumbnails::Find(const Example& example, QSize box) {
  const Entry* entry = Want({example, box}, visible_);
  if (entry == nullptr) return nullptr;
  if (!entry->sharp && !blurred_) blurred_ = example;
  return &entry->thumbnail;
}

const Thumbnail* Thumbnails::Peek(PictureId picture) const {
  const Entry* entry = cache_.object(picture);
  return entry != nullptr ? &entry->thumbnail : nullptr;
}

void Thumbnails::Prefetch(PictureId picture, QSize box) {
  Want({{.picture = picture}, box}, nearby_);
}

void Thumbnails::Preload(const std::vector<std::pair<PictureId, QSize>>& pictures) {
  upcoming_.clear();
  for (const auto& [picture, box] : pictures) upcoming_.push_back({{.picture = picture}, box});
  Schedule();
}

const Thumbnails::Entry* Thumbnails::Want(const Request& request, std::vector<Request>& queue) {
  const Entry* entry = cache_.object(KeyOf(request.example));
  const bool current = entry != nullptr && !entry->stale && entry->thumbnail.box == request.box;
  const std::size_t most = &queue == &visible_ ? kVisibleBatch : kNearbyBatch;
  if (!current && queue.size() < most && std::ranges::count(queue, request) == 0)
    queue.push_back(request);
  if (!current || !entry->sharp) Schedule();
  return entry;
}

void Thumbnails::Schedule() {
  if (!std::exchange(scheduled_, true)) QTimer::singleShot(0, this, &Thumbnails::LoadWanted);
}

std::vector<Thumbnails::Request> Thumbnails::NextBatch() {
  if (!visible_.empty()) return visible_;
  std::erase_if(upcoming_,
                [this](const Request& request) { return cache_.contains(KeyOf(request.example)); });
  if (upcoming_.empty()) return nearby_;
  const auto end =
      upcoming_.begin() + std::min<std::ptrdiff_t>(std::ssize(upcoming_), kNearbyBatch);
  std::vector<Request> batch(upcoming_.begin(), end);
  upcoming_.erase(upcoming_.begin(), end);
  return batch;
}

void Thumbnails::LoadWanted() {
  scheduled_ = false;
  if (loader_.Busy()) return;
  if (visible_.empty()) LoadNextOriginal();
  const std::vector<Request> wanted = NextBatch();
  if (wanted.empty()) return;
  loader_.Post(
      [wanted, scaling = scaling_](WorkerContext& context) {
        std::vector<Example> examples(wanted.size());
        std::ranges::transform(wanted, examples.begin(), &Request::example);
        std::vector<Preview> previews = LoadPartPreviews(context, examples);
        std::vector<Item> batch(wanted.size());
        ParallelFor(batch.size(), [&](std::size_t i) {
          batch[i] = ScaledItem(std::move(previews[i]), examples[i], wanted[i].box, scaling);
        });
        return batch;
      },
      [this, wanted](std::vector<Item> batch) {
        for (std::size_t i = 0; i < wanted.size(); ++i)
          Store(wanted[i], std::move(batch[i].preview), batch[i].sharp);
      },
      [this, wanted](const QString&) {  // Painted as missing, and not asked for again.
        for (const Request& request : wanted) Store(request, {}, true);
      });
}

void Thumbnails::LoadNextOriginal() {
  const Entry* blurred = blurred_ ? cache_.object(KeyOf(*blurred_)) : nullptr;
  if (blurred == nullptr || !blurred->thumbnail.picture || original_loader_.Busy()) return;
  const Picture picture = *blurred->thumbnail.picture;
  const Request request{*blurred_, blurred->thumbnail.box};
  const qint64 key = KeyOf(request.example);
  original_loader_.Post(
      [picture, request, scaling = scaling_](WorkerContext& context) {
        return LoadFromOriginal(context, picture, request.example.area, request.box, scaling);
      },
      [this, request, key, fingerprint = picture.fingerprint](QImage image) {
        // The picture may have been indexed again meanwhile.
        const Entry* now = cache_.object(key);
        if (now == nullptr || now->stale || !now->thumbnail.picture ||
            now->thumbnail.picture->fingerprint != fingerprint)
          return;
        Store(request, {std::move(image), now->thumbnail.picture}, true);
      },
      [this, key](const QString&) {
        if (Entry* entry = cache_.object(key)) entry->sharp = true;
      });
}

void Thumbnails::Store(const Request& request, Preview preview, bool sharp) {
  const qsizetype kilobytes = preview.image.sizeInBytes() / 1024 + 1;
  Thumbnail thumbnail{QPixmap::fromImage(std::move(preview.image)), request.box,
                      std::move(preview.picture)};
  cache_.insert(KeyOf(request.example), new Entry{std::move(thumbnail), sharp}, kilobytes);
}

}  // namespace akin::ui
