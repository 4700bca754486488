#include "ui/viewer/originals.h"

#include <algorithm>

#include "ui/base/preview.h"

namespace akin::ui {

Originals::Originals(const std::filesystem::path& collection_file) : worker_(collection_file) {
  connect(&worker_, &Worker::BusyChanged, this, &Originals::DecodeNext);
}

QImage Originals::Find(const Picture& picture) const {
  for (const Entry& entry : recent_) {
    if (entry.picture.id == picture.id && entry.picture.fingerprint == picture.fingerprint) {
      return entry.image;
    }
  }
  return {};
}

void Originals::Want(const Picture& picture, int side, std::optional<PictureId> next,
                     int next_side) {
  std::erase_if(recent_, [&](const Entry& entry) {
    return entry.picture.id == picture.id && entry.picture.fingerprint != picture.fingerprint;
  });
  wishes_ = {{picture.id, std::min(side, std::max(picture.width, picture.height))}};
  if (next) wishes_.push_back({*next, next_side});
  // A file on a drive that hangs must not hold up the next.
  if (decoding_ != picture.id && decoding_ != next) worker_.Abandon();
  DecodeNext();
}

void Originals::DecodeNext() {
  if (worker_.Busy()) return;
  std::erase_if(wishes_, [this](const Wish& wish) {
    return std::ranges::any_of(recent_, [&](const Entry& entry) {
      return entry.picture.id == wish.picture && entry.side >= wish.side;
    });
  });
  if (wishes_.empty()) return;
  const Wish wish = wishes_.front();
  wishes_.pop_front();
  decoding_ = wish.picture;
  worker_.Post(
      [wish](Workbench& bench) {
        const std::optional<Picture> picture = LoadPicture(bench.Store(), wish.picture);
        if (!picture) throw Cancelled();
        return Entry{*picture, wish.side, DecodeOriginal(bench, picture->path, wish.side)};
      },
      [this](Entry entry) { Keep(std::move(entry)); },
      [this, wish](const QString& reason) { Q_EMIT Failed(wish.picture, reason); });
}

void Originals::Keep(Entry entry) {
  constexpr qsizetype kMostBytes = 256 << 20;
  const PictureId picture = entry.picture.id;
  std::erase_if(recent_, [&](const Entry& old) { return old.picture.id == picture; });
  recent_.push_front(std::move(entry));
  qsizetype bytes = 0;
  std::size_t kept = 0;
  for (; kept < recent_.size() && bytes < kMostBytes; ++kept) {
    bytes += recent_[kept].image.sizeInBytes();
  }
  recent_.resize(kept);
  Q_EMIT Decoded(picture);
}

}  // namespace akin::ui
