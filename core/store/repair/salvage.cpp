#include "core/store/repair/salvage.h"

#include <SQLiteCpp/Backup.h>
#include <SQLiteCpp/SQLiteCpp.h>
#include <fmt/format.h>
#include <sqlite3.h>

#include <limits>

#include "core/platform/file.h"
#include "core/store/schema.h"

namespace akin {
namespace {

using RawStatement = std::unique_ptr<sqlite3_stmt, decltype(&sqlite3_finalize)>;

// Null if the statement does not fit the database.
RawStatement PrepareRaw(SQLite::Database& database, const std::string& sql) {
  sqlite3_stmt* statement = nullptr;
  sqlite3_prepare_v2(database.getHandle(), sql.c_str(), -1, &statement, nullptr);
  return {statement, sqlite3_finalize};
}

std::vector<std::string> TextsOf(SQLite::Database& database, const std::string& sql) {
  std::vector<std::string> texts;
  for (SQLite::Statement row(database, sql); row.executeStep();) {
    texts.push_back(row.getColumn(0).getString());
  }
  return texts;
}

// A scan ends at the first damaged page, so the table is entered from both ends, and between them.
class TableCopy {
 public:
  TableCopy(SQLite::Database& source, SQLite::Database& target, const std::string& table)
      : source_(source), target_(target), table_(table) {
    const std::string info = fmt::format(" FROM pragma_table_info('{}')", table);
    const std::vector<std::string> names = TextsOf(target, "SELECT '\"' || name || '\"'" + info);
    columns_ = fmt::format("{}", fmt::join(names, ", "));
    key_descending_ =
        fmt::format("{}", fmt::join(TextsOf(target, "SELECT '\"' || name || '\" DESC'" + info +
                                                        " WHERE pk ORDER BY pk"),
                                    ", "));
    has_rowid_ = PrepareRaw(target, "SELECT rowid FROM " + table) != nullptr;
    insert_ = PrepareRaw(
        target,
        fmt::format("REPLACE INTO {} ({}{}) VALUES ({})", table, has_rowid_ ? "rowid, " : "",
                    columns_,
                    fmt::join(std::vector(names.size() + (has_rowid_ ? 1 : 0), '?'), ", ")));
  }

  bool Run() {
    if (Scan("")) return true;
    if (!has_rowid_) {
      Scan("ORDER BY " + key_descending_);
      return false;
    }
    constexpr std::int64_t kLargest = std::numeric_limits<std::int64_t>::max() / 4;
    for (std::int64_t gap = 1; gap < kLargest && last_ < kLargest; gap += 1 + gap / 8) {
      const std::int64_t from = last_;
      const std::int64_t start = from + gap;
      const bool reached_end = Scan(fmt::format("WHERE rowid > {} ORDER BY rowid", start));
      if (!reached_end && last_ == from) continue;
      Scan(fmt::format("WHERE rowid <= {} AND rowid > {} ORDER BY rowid DESC", start, from));
      if (reached_end) break;
      gap = 0;
    }
    return false;
  }

 private:
  // Returns whether it came to its end.
  bool Scan(const std::string& clauses) {
    const RawStatement select =
        PrepareRaw(source_, fmt::format("SELECT {}{} FROM {} NOT INDEXED {}",
                                        has_rowid_ ? "rowid, " : "", columns_, table_, clauses));
    if (!select) return false;
    int code = 0;
    while ((code = sqlite3_step(select.get())) == SQLITE_ROW) {
      for (int column = 0; column < sqlite3_column_count(select.get()); ++column) {
        sqlite3_bind_value(insert_.get(), column + 1, sqlite3_column_value(select.get(), column));
      }
      sqlite3_step(insert_.get());
      const int outcome = sqlite3_reset(insert_.get());
      if (outcome != SQLITE_CONSTRAINT && outcome != SQLITE_MISMATCH) target_.check(outcome);
      if (has_rowid_) last_ = std::max<std::int64_t>(last_, sqlite3_column_int64(select.get(), 0));
    }
    return code == SQLITE_DONE;
  }

  SQLite::Database& source_;
  SQLite::Database& target_;
  std::string table_;
  std::string columns_;
  std::string key_descending_;
  bool has_rowid_ = false;
  RawStatement insert_{nullptr, sqlite3_finalize};
  std::int64_t last_ = 0;  // The highest rowid so far.
};

}  // namespace

DamagedFile::DamagedFile(const std::filesystem::path& file)
    : database_(std::make_unique<SQLite::Database>(file.c_str(), SQLite::OPEN_READWRITE, 60'000)) {
  sqlite3_db_config(database_->getHandle(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  try {
    // SQLite then reads a file that is cut short, and passes over tables whose definition is lost.
    database_->exec("PRAGMA writable_schema = ON; PRAGMA cell_size_check = ON");
    if (database_->execAndGet("PRAGMA application_id").getInt() != kApplicationId) return;
    SchemaStatements();
    format_ = database_->execAndGet("PRAGMA user_version").getInt();
  } catch (const SQLite::Exception& error) {
    if (error.getErrorCode() != SQLITE_CORRUPT && error.getErrorCode() != SQLITE_NOTADB) throw;
  }
}

DamagedFile::~DamagedFile() = default;

std::vector<std::string> DamagedFile::SchemaStatements() const {
  return TextsOf(*database_, "SELECT sql FROM sqlite_schema WHERE name NOT LIKE 'sqlite%'");
}

bool DamagedFile::CopyTable(const std::string& table, SQLite::Database& target) const {
  return format_ != 0 && TableCopy(*database_, target, table).Run();
}

// Through SQLite's own descriptor, since closing another would drop this process's locks.
void DamagedFile::CopyBytes(const std::filesystem::path& new_file) const {
  database_->tryExec("PRAGMA wal_checkpoint");
  sqlite3_file* handle = nullptr;
  sqlite3_file_control(database_->getHandle(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&handle));
  sqlite3_int64 size = 0;
  handle->pMethods->xFileSize(handle, &size);
  OutputFile copy = OutputFile::CreatePrivate(new_file);
  std::vector<char> block(64 << 10);
  for (std::int64_t at = 0; at < size; at += std::ssize(block)) {
    const auto count = static_cast<int>(std::min<std::int64_t>(std::ssize(block), size - at));
    if (handle->pMethods->xRead(handle, block.data(), count, at) == SQLITE_OK) {
      copy.WriteAt(at, block.data(), count);
    }
  }
  copy.Sync();
}

void DamagedFile::Overwrite(SQLite::Database& source) {
  if (SQLite::Backup(*database_, source).executeStep() != SQLITE_DONE) {
    throw SQLite::Exception("It is locked", SQLITE_BUSY);
  }
}

}  // namespace akin
