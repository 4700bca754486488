#pragma once

#include <CLI/App.hpp>
#include <optional>
#include <string>
#include <vector>

#include "core/base/types.h"
#include "core/store/collection.h"

namespace akin::cli {

void AddWhereOption(CLI::App& command, std::string& where);

// The pictures that a command is to work on: IMAGE..., --saved NAME or --where FILTER.
class ChosenPictures {
 public:
  void AddOptions(CLI::App& command);

  // A filter narrows the others. Throws if nothing is chosen, or a file is not in the collection.
  std::vector<PictureId> Find(const Collection& collection) const;

 private:
  std::vector<std::string> paths_;
  std::optional<std::string> saved_;
  std::string where_;
};

}  // namespace akin::cli
