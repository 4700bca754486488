#pragma once

#include <mutex>
#include <vector>

#include "core/base/types.h"

namespace akin::ui {

// The pictures that a grid last painted, which an update reads first. Any thread may use it.
class PicturesInView {
 public:
  void Set(std::vector<PictureId> pictures) {
    const std::scoped_lock lock(mutex_);
    pictures_ = std::move(pictures);
  }

  std::vector<PictureId> Get() const {
    const std::scoped_lock lock(mutex_);
    return pictures_;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<PictureId> pictures_;
};

}  // namespace akin::ui
