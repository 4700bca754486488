#include "core/store/picture_shapes.h"

#include <algorithm>

#include "core/store/query.h"

namespace akin {

PictureShapes::PictureShapes(const Collection& collection) {
  Query row(collection,
            "SELECT pictures.id, taken, width, height FROM pictures CROSS JOIN files ON files.id = "
            "file ORDER BY 1");
  while (row.Next()) {
    const auto side = [&](int column) {
      return std::max(1.0F, static_cast<float>(row.Integer(column)));
    };
    shapes_.push_back({row.Integer(0),
                       std::chrono::local_seconds(std::chrono::seconds(row.Integer(1))),
                       side(2) / side(3)});
  }
}

const PictureShape* PictureShapes::Find(PictureId id) const {
  const auto found = std::ranges::lower_bound(shapes_, id, {}, &PictureShape::id);
  return found != shapes_.end() && found->id == id ? &*found : nullptr;
}

}  // namespace akin
