#pragma once

#include <CLI/App.hpp>

namespace akin {

// Makes a positional option take any number of paths, each as it is written. CLI11's usual lists
// would split a name such as "[2019, Rome]".
inline CLI::Option* TakePaths(CLI::Option* option) {
  constexpr int kAny = CLI::detail::expected_max_vector_size;
  return option->expected(kAny, kAny)->allow_extra_args(false)->take_all();
}

}  // namespace akin
