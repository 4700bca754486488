#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string_view>

#include "core/base/types.h"
#include "core/ml/selection/recommendation.h"
#include "core/store/collection.h"

namespace akin {

// Classes of some of a collection's pictures.
struct Labels {
  LabelSource source = LabelSource::kNone;
  std::map<PictureId, int> classes;  // Numbered from 0.
};

// As in options, JSON and the store: "none", "folders", "csv", "searches" or "keywords".
std::string_view LabelSourceName(LabelSource source);
std::optional<LabelSource> FindLabelSource(std::string_view name);

// A class is a folder's own pictures, a label in `csv`, a past search's relevant marks or a
// keyword. A relative path in the file starts from the file's folder, the current folder or a
// folder of the collection. Throws Error if the file names an unknown picture or fewer than two
// classes.
Labels ReadLabels(const Collection& collection, LabelSource source,
                  const std::filesystem::path& csv = {});

// The labels that every retraining goes by; at first, none. Those from a file are kept in the
// collection, and folders and past searches are read anew each time.
void ChooseLabels(Collection& collection, const Labels& labels);
Labels ChosenLabels(const Collection& collection);

}  // namespace akin
