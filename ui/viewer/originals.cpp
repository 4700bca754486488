#include "ui/viewer/originals.h"

#include <algorithm>

namespace akin::ui {

Originals::Originals(const std::filesystem::path& collection_file) : worker_(collection_file) {
  connect(&worker_, &Worker::BusyChanged, this, &Originals::DecodeNext);
}

Original Originals::Find(const Picture& picture) const {
  for (const Entry& entry : recent_) {
    if (entry.picture.id == picture.id && entry.picture.fingerprint == picture.fingerprint) {
      return entry.original;
    }
  }
  return {};
}

void Originals::Want(const Picture& picture, int side, std::optional<PictureId> next,
                     int next_side) {
  std::erase_if(recent_, [&](const Entry& entry) {
    return entry.picture.id == picture.id && entry.picture.fingerprint != picture.fingerprint;
  });
  requests_ = {{picture.id, std::min(side, std::max(picture.width, picture.height))}};
  if (next) requests_.push_back({*next, next_side});
  // A file on a drive that hangs must not hold up the next.
  if (decoding_ != picture.id && decoding_ != next) worker_.Abandon();
  DecodeNext();
}

void Originals::DecodeNext() {
  if (worker_.Busy()) return;
  std::erase_if(requests_, [this](const Request& request) {
    return std::ranges::any_of(recent_, [&](const Entry& entry) {
      return entry.picture.id == request.picture && entry.side >= request.side;
    });
  });
  if (requests_.empty()) return;
  const Request request = requests_.front();
  requests_.pop_front();
  decoding_ = request.picture;
  worker_.Post(
      [request](WorkerContext& context) {
        const std::optional<Picture> picture = LoadPicture(context.Store(), request.picture);
        if (!picture) throw Cancelled();
        return Entry{*picture, request.side, DecodeOriginal(context, picture->path, request.side)};
      },
      [this](Entry entry) { Keep(std::move(entry)); },
      [this, request](const QString& reason) { Q_EMIT Failed(request.picture, reason); });
}

void Originals::Keep(Entry entry) {
  constexpr qsizetype kMostBytes = 256 << 20;
  const PictureId picture = entry.picture.id;
  std::erase_if(recent_, [&](const Entry& old) { return old.picture.id == picture; });
  recent_.push_front(std::move(entry));
  qsizetype bytes = 0;
  std::size_t kept = 0;
  for (; kept < recent_.size() && bytes < kMostBytes; ++kept) {
    bytes += recent_[kept].original.image.sizeInBytes();
  }
  recent_.resize(kept);
  Q_EMIT Decoded(picture);
}

}  // namespace akin::ui
