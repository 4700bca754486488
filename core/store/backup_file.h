#pragma once

#include <filesystem>
#include <functional>
#include <istream>
#include <map>
#include <memory>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace akin {

inline constexpr auto kBackupMark = "akin_backup";
inline constexpr int kBackupVersion = 1;

// A backup is an object of sections, which are lists or objects of any length. Their entries are
// parsed one at a time and within limits, so the file's size does not decide the memory it takes.
class BackupFile {
 public:
  // Throws Error unless the file is a whole backup of a version that can be imported.
  explicit BackupFile(const std::filesystem::path& file);

  // Entries of a list have an empty key. A missing section has none.
  using Visitor = std::function<void(const std::string& key, const nlohmann::json& entry)>;
  void ForEach(const std::string& section, const Visitor& visit) const;

  bool Has(const std::string& section) const { return starts_.contains(section); }
  const std::filesystem::path& Path() const { return path_; }

 private:
  nlohmann::json FindSections();

  std::filesystem::path path_;
  std::unique_ptr<std::istream> input_;
  std::map<std::string, std::streampos> starts_;
};

}  // namespace akin
