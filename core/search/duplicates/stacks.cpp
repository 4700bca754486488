#include "core/search/duplicates/stacks.h"

#include <algorithm>
#include <unordered_set>

namespace akin {
namespace {

// A camera crops, straightens and grades the JPEG that it makes of a RAW.
bool Folds(const LinkedPicture& picture, const CopyGraph::Link& link) {
  return link.verdict.likeness != Likeness::kEdit ||
         (picture.raw != link.other->raw && picture.picture.taken == link.other->picture.taken);
}

const LinkedPicture* SharpestFrame(const LinkedPicture& first,
                                   std::span<const CopyGraph::Link> links) {
  std::vector<const LinkedPicture*> frames = {&first};
  for (const auto& [other, verdict] : links) {
    if (verdict.likeness == Likeness::kBurst) frames.push_back(other);
  }
  const std::vector<float> sharpness = SharpnessOfFrames(frames);
  return frames[std::ranges::max_element(sharpness) - sharpness.begin()];
}

}  // namespace

std::vector<Stack> FoldIntoStacks(const CopyGraph& graph, std::span<const PictureId> pictures,
                                  StackOptions options) {
  if (!options.admits) {
    std::vector<PictureId> sorted(pictures.begin(), pictures.end());
    std::ranges::sort(sorted);
    options.admits = [sorted](PictureId id) { return std::ranges::binary_search(sorted, id); };
  }
  std::unordered_set<const LinkedPicture*> stacked;
  const auto free_links = [&](const LinkedPicture& picture) {
    std::vector<CopyGraph::Link> links = graph.LinksOf(picture);
    std::erase_if(links, [&](const CopyGraph::Link& link) {
      return !Folds(picture, link) || stacked.contains(link.other) ||
             !options.admits(link.other->picture.id);
    });
    std::ranges::sort(links, {}, [](const CopyGraph::Link& link) {
      return std::tie(link.other->picture.taken, link.other->picture.path);
    });
    return links;
  };

  std::vector<Stack> stacks;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const LinkedPicture* cover = graph.Find(pictures[i]);
    if (stacked.contains(cover)) continue;
    Stack& stack = stacks.emplace_back(Stack{i, pictures[i]});
    if (cover == nullptr) continue;
    if (i >= options.fixed_covers) cover = SharpestFrame(*cover, free_links(*cover));
    stack.cover = cover->picture.id;
    stacked.insert(cover);
    for (const CopyGraph::Link& link : free_links(*cover)) {
      stacked.insert(link.other);
      stack.stacked.push_back(link.other->picture.id);
    }
  }
  return stacks;
}

}  // namespace akin
