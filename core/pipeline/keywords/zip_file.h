#pragma once

#include <ctime>
#include <filesystem>
#include <memory>
#include <string_view>

struct archive;

namespace akin {

// A new ZIP file, which is removed again unless it is finished. Failures are thrown as Error.
class ZipFile {
 public:
  explicit ZipFile(std::filesystem::path file);  // Fails if it exists.
  ZipFile(const ZipFile&) = delete;
  ZipFile& operator=(const ZipFile&) = delete;
  ~ZipFile();

  void Add(const std::filesystem::path& name, std::string_view content, std::time_t modified);
  void Finish();

 private:
  void Check(bool succeeded) const;

  std::filesystem::path file_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  bool finished_ = false;
};

}  // namespace akin
