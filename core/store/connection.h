#pragma once

#include <SQLiteCpp/Database.h>

#include <map>
#include <memory>
#include <mutex>
#include <string_view>

struct sqlite3_stmt;

namespace akin {

// A database that keeps its statements for the next use. Most take longer to prepare than to run.
// Any thread may use it.
class Connection : public SQLite::Database {
 public:
  Connection(const std::string& name, int flags, int lock_wait_milliseconds);

  sqlite3_stmt* TakeStatement(std::string_view sql);  // Null if none is kept.
  void ReturnStatement(sqlite3_stmt* statement);

  // For the thread that writes; see filter/blocks.h.
  bool blocks_dropped = false;
  int bulk_changes = 0;

 private:
  std::mutex mutex_;
  // Each key is its statement's own text.
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)>> idle_;
};

}  // namespace akin
