#pragma once

#include <set>

#include "core/search/result.h"
#include "ui/grid/picture_list.h"
#include "ui/state/library.h"

namespace akin::ui {

class Ranker;

// A list of a few thousand pictures at most, in titled groups, whose stacks open and close.
class StackList : public PictureList {
  Q_OBJECT

 public:
  struct Stack {
    Tile top;
    std::vector<PictureId> beneath;
  };
  struct Group {
    std::optional<Section> header;  // Only the first group may lack one.
    std::vector<Stack> stacks;
    bool by_date = false;  // Newest first, under dates in place of the header.
  };

  explicit StackList(const Library& library) : library_(library) {}

  Tile At(int row) const override { return tiles_[row]; }
  int ToggleStack(int row) override;
  std::vector<PictureId> WithFolded(std::vector<PictureId> pictures) const override;

 protected:
  static std::vector<Stack> StacksOf(std::span<const Hit> hits, const Ranker& ranker);

  // Unless it keeps its place, all stacks close.
  void SetGroups(std::vector<Group> groups, bool keep_place);

 private:
  PictureShape ShapeOf(PictureId picture) const;
  void Rebuild(bool keep_place);
  void Append(const Group& group);

  const Library& library_;
  std::vector<Group> groups_;
  std::set<PictureId> open_stacks_;  // By their top pictures.
  std::vector<Tile> tiles_;
};

}  // namespace akin::ui
