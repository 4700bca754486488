#include "core/store/connection.h"

#include <sqlite3.h>

namespace akin {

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
