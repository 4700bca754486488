#include "core/store/picture_shapes.h"

#include <algorithm>

#include "core/store/query.h"

namespace akin {
namespace {

// The item with this id, or the end. The ids ascend, mostly without gaps, and the item
// lies no further from either end than its id does, which leaves little to search.
template <class Item>
auto FindNear(const std::vector<Item>& items, std::int64_t id, std::int64_t Item::* id_of) {
  if (items.empty() || id < items.front().*id_of || id > items.back().*id_of) return items.end();
  const std::int64_t last = std::ssize(items) - 1;
  const auto from = items.end() - 1 - std::min(last, items.back().*id_of - id);
  const auto to = items.begin() + 1 + std::min(last, id - items.front().*id_of);
  const auto found = std::ranges::lower_bound(from, to, id, {}, id_of);
  return found != to && (*found).*id_of == id ? found : items.end();
}

}  // namespace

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
    const auto found = FindNear(by_file, file.Integer(0), &FileAndShape::first);
    if (found == by_file.end()) continue;
    PictureShape& shape = shapes_[found->second];
    shape.taken = std::chrono::local_seconds(std::chrono::seconds(file.Integer(1)));
    by_date_.push_back(shape.id);
  }
}

const PictureShape* PictureShapes::Find(PictureId id) const {
  const auto found = FindNear(shapes_, id, &PictureShape::id);
  return found != shapes_.end() ? &*found : nullptr;
}

}  // namespace akin
