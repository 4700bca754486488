#include "ui/state/thumbnails.h"

#include <QHashFunctions>
#include <QPainter>
#include <QTimer>
#include <algorithm>

#include "ui/base/icons.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

constexpr std::size_t kBatch = 48;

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

QSize FittedSize(QSize size, QSize box) {
  return size.scaled(box, Qt::KeepAspectRatio).expandedTo({1, 1});
}

QImage Scaled(const QImage& image, QSize box) {
  return image.scaled(FittedSize(image.size(), box), Qt::IgnoreAspectRatio,
                      Qt::SmoothTransformation);
}

struct Item {
  Preview preview;
  bool sharp = true;
};

Item LoadItem(WorkerContext& context, const Example& example, QSize box) {
  constexpr double kUnnoticedEnlargement = 1.1;
  Item item{LoadPartPreview(context, example)};
  auto& [image, picture] = item.preview;
  if (image.isNull()) return item;
  const int stored_width = image.width();
  image = Scaled(image, box);
  item.sharp = !picture || picture->offline || example.IsPart() ||
               std::min(image.width(), picture->width) <= stored_width * kUnnoticedEnlargement;
  return item;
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
  QSizeF size = QSizeF(thumbnail->pixmap.size()) / painter.device()->devicePixelRatio();
  const QSizeF fitted = Fitted(size, box).size();
  if (std::abs(std::max(size.width() - box.width(), size.height() - box.height())) > 1) {
    size = fitted;
  }
  // A tiny picture would be all blur.
  if (const auto& picture = thumbnail->picture) {
    const double most = std::max(2.0 * std::max(picture->width, picture->height), 48.0);
    size *= std::min(1.0, most / std::max(size.width(), size.height()));
  }
  const QPointF corner = QRectF(box).center() - QPointF(size.width(), size.height()) / 2;
  const QRectF place(corner.toPoint(), size);
  painter.setRenderHint(QPainter::SmoothPixmapTransform);
  painter.drawPixmap(place, thumbnail->pixmap, thumbnail->pixmap.rect());
  return place;
}

Thumbnails::Thumbnails(const std::filesystem::path& collection_file, int megabytes)
    : cache_(megabytes * 1024), loader_(collection_file), original_loader_(collection_file) {
  const auto ask_again = [this] {
    visible_.clear();
    nearby_.clear();
    blurred_.reset();
    Q_EMIT Loaded();
  };
  for (Worker* worker : {&loader_, &original_loader_}) {
    connect(worker, &Worker::BusyChanged, this, [worker, ask_again] {
      if (!worker->Busy()) ask_again();
    });
  }
}

void Thumbnails::SetBox(QSize box) {
  if (std::exchange(box_, box) != box) ++generation_;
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
    entry->generation = -1;
  }
}

const Thumbnail* Thumbnails::Find(const Example& example) {
  const Entry* entry = Want(example, visible_);
  if (entry == nullptr) return nullptr;
  if (!entry->sharp && !blurred_) blurred_ = entry->thumbnail.picture;
  return &entry->thumbnail;
}

const Thumbnail* Thumbnails::Peek(PictureId picture) const {
  const Entry* entry = cache_.object(picture);
  return entry != nullptr ? &entry->thumbnail : nullptr;
}

void Thumbnails::Prefetch(PictureId picture) { Want({.picture = picture}, nearby_); }

const Thumbnails::Entry* Thumbnails::Want(const Example& example, std::vector<Example>& queue) {
  const Entry* entry = cache_.object(KeyOf(example));
  const bool current = entry != nullptr && entry->generation == generation_;
  if (!current && queue.size() < kBatch && std::ranges::count(queue, example) == 0) {
    queue.push_back(example);
  }
  if ((!current || !entry->sharp) && !std::exchange(scheduled_, true)) {
    QTimer::singleShot(0, this, &Thumbnails::LoadWanted);
  }
  return entry;
}

void Thumbnails::LoadWanted() {
  scheduled_ = false;
  if (loader_.Busy()) return;
  if (visible_.empty()) LoadNextOriginal();
  const std::vector<Example> wanted = visible_.empty() ? nearby_ : visible_;
  if (wanted.empty()) return;
  loader_.Post(
      [wanted, box = box_](WorkerContext& context) {
        std::vector<Item> batch(wanted.size());
        for (std::size_t i = 0; i < wanted.size(); ++i) {
          try {
            batch[i] = LoadItem(context, wanted[i], box);
          } catch (const std::exception&) {
            batch[i] = {};  // Painted as a missing picture, and not asked for again.
          }
        }
        return batch;
      },
      [this, wanted, generation = generation_](std::vector<Item> batch) {
        for (std::size_t i = 0; i < wanted.size(); ++i) {
          Store(wanted[i], std::move(batch[i].preview), generation, batch[i].sharp);
        }
      });
}

void Thumbnails::LoadNextOriginal() {
  if (!blurred_ || original_loader_.Busy()) return;
  const Picture picture = *blurred_;
  original_loader_.Post(
      [picture, box = box_](WorkerContext& context) {
        const QSize size = FittedSize({picture.width, picture.height}, box);
        const int side = std::max(size.width(), size.height());
        return Scaled(DecodeOriginal(context, picture.path, side).image, box);
      },
      [this, picture, generation = generation_](QImage image) {
        Store({.picture = picture.id}, {std::move(image), picture}, generation, true);
      },
      [this, id = picture.id](const QString&) {
        if (Entry* entry = cache_.object(id)) entry->sharp = true;
      });
}

void Thumbnails::Store(const Example& example, Preview preview, int generation, bool sharp) {
  const qint64 key = KeyOf(example);
  // Reloading an unchanged picture must not blur it again.
  Entry* old = cache_.object(key);
  if (!sharp && old != nullptr && old->sharp && old->thumbnail.picture &&
      old->thumbnail.picture->fingerprint == preview.picture->fingerprint &&
      !old->thumbnail.picture->offline && old->thumbnail.pixmap.size() == preview.image.size()) {
    old->thumbnail.picture = preview.picture;
    old->generation = generation;
    return;
  }
  const qsizetype kilobytes = preview.image.sizeInBytes() / 1024 + 1;
  Thumbnail thumbnail{QPixmap::fromImage(std::move(preview.image)), std::move(preview.picture)};
  cache_.insert(key, new Entry{std::move(thumbnail), generation, sharp}, kilobytes);
}

}  // namespace akin::ui
