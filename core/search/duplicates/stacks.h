#pragma once

#include <functional>
#include <span>
#include <vector>

#include "core/search/duplicates/copy_graph.h"

namespace akin {

struct Stack {
  std::size_t position = 0;        // In the list, of its earliest picture.
  PictureId cover = 0;             // That picture or, of a burst, the sharpest frame.
  std::vector<PictureId> stacked;  // The others, by date and path.
};

struct StackOptions {
  std::function<bool(PictureId)> admits;  // What may join a stack. Empty: the pictures of the list.
  std::size_t fixed_covers = 0;  // So many at the start of the list yield to no sharper frame.
};

// Folds copies, RAW+JPEG pairs and bursts in any list, such as results or Browse's. Each picture of
// a stack was verified against its cover. A picture on its own is a stack with nothing under it.
std::vector<Stack> FoldIntoStacks(const CopyGraph& graph, std::span<const PictureId> pictures,
                                  StackOptions options = {});

}  // namespace akin
