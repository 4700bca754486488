#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace SQLite {
class Database;
}

namespace akin {

// A collection file of which any part may be unreadable. Nothing is changed by opening it.
class DamagedFile {
 public:
  explicit DamagedFile(const std::filesystem::path& file);
  ~DamagedFile();

  // 0 if it is no collection, or if its header or its list of tables is lost.
  int Format() const { return format_; }
  std::vector<std::string> SchemaStatements() const;

  // Copies the rows that can be read into the table of that name. Returns whether those were all.
  bool CopyTable(const std::string& table, SQLite::Database& target) const;

  void CopyBytes(const std::filesystem::path& new_file) const;

  // Gives it the content of `source` in one transaction, also for programs that have it open.
  // It must have a format.
  void Overwrite(SQLite::Database& source);

 private:
  std::unique_ptr<SQLite::Database> database_;
  int format_ = 0;
};

}  // namespace akin
