#include "core/store/connection.h"

#include <sqlite3.h>

namespace akin {

Connection::Connection(const std::string& name, int flags, int lock_wait_milliseconds)
    : Database(name, flags, lock_wait_milliseconds) {
  const auto note = [](void* dropped, int change, const char*, const char* table, sqlite3_int64) {
    if (change == SQLITE_DELETE && std::string_view(table) == "filter_blocks") {
      *static_cast<bool*>(dropped) = true;
    }
  };
  sqlite3_update_hook(getHandle(), note, &blocks_dropped);
}

sqlite3_stmt* Connection::TakeStatement(std::string_view sql) {
  const std::scoped_lock lock(mutex_);
  auto kept = idle_.extract(sql);
  return kept ? kept.mapped().release() : nullptr;
}

void Connection::ReturnStatement(sqlite3_stmt* statement) {
  constexpr std::size_t kMostKept = 200;
  decltype(idle_)::mapped_type owned(statement, sqlite3_finalize);
  const std::string_view sql = sqlite3_sql(statement);
  if (sql.starts_with("PRAGMA")) return;  // These act when they are prepared.
  sqlite3_reset(statement);
  sqlite3_clear_bindings(statement);
  const std::scoped_lock lock(mutex_);
  if (idle_.size() == kMostKept) idle_.clear();
  idle_.try_emplace(sql, std::move(owned));
}

}  // namespace akin
