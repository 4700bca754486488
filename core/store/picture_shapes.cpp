#include "core/store/picture_shapes.h"

#include <algorithm>

#include "core/store/query.h"

namespace akin {

// Two scans that are joined here take half as long as a join in SQLite.
PictureShapes::PictureShapes(const Collection& collection) {
  using FileAndShape = std::pair<std::int64_t, std::size_t>;
  std::vector<FileAndShape> by_file;
  for (Query row(collection, "SELECT id, file, width, height FROM pictures ORDER BY id");
       row.Next();) {
    const auto side = [&](int column) {
      return std::max(1.0F, static_cast<float>(row.Integer(column)));
    };
    by_file.emplace_back(row.Integer(1), shapes_.size());
    shapes_.push_back({.id = row.Integer(0), .aspect = side(2) / side(3)});
  }
  if (!std::ranges::is_sorted(by_file)) std::ranges::sort(by_file);
  Query file(collection, "SELECT id, taken FROM files ORDER BY taken, sort_key, directory");
  while (file.Next()) {
    for (const auto& [id, shape] :
         std::ranges::equal_range(by_file, file.Integer(0), {}, &FileAndShape::first)) {
      shapes_[shape].taken = std::chrono::local_seconds(std::chrono::seconds(file.Integer(1)));
      by_date_.push_back(shapes_[shape].id);
    }
  }
}

const PictureShape* PictureShapes::Find(PictureId id) const {
  const auto found = std::ranges::lower_bound(shapes_, id, {}, &PictureShape::id);
  return found != shapes_.end() && found->id == id ? &*found : nullptr;
}

}  // namespace akin
