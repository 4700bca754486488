#pragma once

#include <glib.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace akin::test {

// Runs ExifTool, which is independent of Exiv2, on a file. It creates a sidecar that is missing.
// Returns what it prints.
inline std::string ExifTool(const std::filesystem::path& file, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"exiftool", "-quiet", "-overwrite_original"});
  arguments.push_back(file);
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  char* output = nullptr;
  int status = -1;
  g_spawn_sync(nullptr, pointers.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output,
               nullptr, &status, nullptr);
  EXPECT_EQ(status, 0) << "exiftool failed on " << file;
  const std::string text = output != nullptr ? output : "";
  g_free(output);
  return text;
}

}  // namespace akin::test
