#pragma once

#include <glib.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <vector>

namespace akin::test {

// Runs a program on the PATH, which must succeed, and returns what it prints.
inline std::string RunTool(std::vector<std::string> arguments) {
  std::vector<char*> pointers(arguments.size() + 1);
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = arguments[i].data();
  char* output = nullptr;
  int status = -1;
  g_spawn_sync(nullptr, pointers.data(), nullptr, G_SPAWN_SEARCH_PATH, nullptr, nullptr, &output,
               nullptr, &status, nullptr);
  EXPECT_EQ(status, 0) << testing::PrintToString(arguments);
  const std::string text = output != nullptr ? output : "";
  g_free(output);
  return text;
}

// Runs ExifTool, which is independent of Exiv2, on a file. It creates a sidecar that is missing.
inline std::string ExifTool(const std::filesystem::path& file, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(), {"exiftool", "-quiet", "-overwrite_original"});
  arguments.push_back(file);
  return RunTool(std::move(arguments));
}

}  // namespace akin::test
