#include "core/store/query.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <sqlite3.h>

#include "core/store/connection.h"
#include "core/store/damage.h"

namespace akin {

void ThrowStoreError(const std::filesystem::path& file, int code, std::string_view detail) {
  switch (code & 0xFF) {
    case SQLITE_FULL:
    case SQLITE_IOERR:
      throw Error(fmt::format(
          "The disk that holds the collection {} is full or failing. What was saved so far is "
          "kept; make room and try again.",
          file.string()));
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
      throw CollectionDamaged();
    case SQLITE_BUSY:
      throw Error(fmt::format("Another program keeps the collection {} locked.", file.string()));
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
      throw Error(
          fmt::format("Akin needs the right to read and write {} and its folder.", file.string()));
    default:
      throw Error(fmt::format("The collection {} failed: {}.", file.string(), detail));
  }
}

void Query::Check(int code) const {
  if (code == SQLITE_OK) return;
  // Where there is no room, on the disk or in a quota, a collection is opened for reading only.
  const char* name = sqlite3_db_filename(collection_.Database().getHandle(), "main");
  if ((code & 0xFF) == SQLITE_READONLY && sqlite3_uri_boolean(name, "readonly_shm", 0) != 0) {
    code = SQLITE_FULL;
  }
  ThrowStoreError(collection_.File(), code, collection_.Database().getErrorMsg());
}

void Query::Prepare(std::string_view sql) {
  Connection& connection = collection_.Statements();
  sqlite3_stmt* statement = connection.TakeStatement(sql);
  if (statement == nullptr) {
    Check(sqlite3_prepare_v2(connection.getHandle(), sql.data(), sql.size(), &statement, nullptr));
  }
  statement_ = {statement, Returner{&connection}};
}

void Query::Returner::operator()(sqlite3_stmt* statement) const {
  connection->ReturnStatement(statement);
}

void Query::Reset() { sqlite3_reset(statement_.get()); }

void Query::BindInteger(int position, std::int64_t value) {
  Check(sqlite3_bind_int64(statement_.get(), position, value));
}

void Query::Bind(int position, const std::string& text) {
  Check(sqlite3_bind_text64(statement_.get(), position, text.data(), text.size(), SQLITE_TRANSIENT,
                            SQLITE_UTF8));
}

void Query::Bind(int position, Blob blob) {
  const char* data = blob.bytes.empty() ? "" : blob.bytes.data();  // A null pointer binds NULL.
  Check(sqlite3_bind_blob64(statement_.get(), position, data, blob.bytes.size(), SQLITE_TRANSIENT));
}

void Query::Bind(int position, const Bytes& bytes) {
  Bind(position, Blob{{reinterpret_cast<const char*>(bytes.data()), bytes.size()}});
}

bool Query::Next() {
  const int code = sqlite3_step(statement_.get());
  if (code != SQLITE_ROW && code != SQLITE_DONE) Check(code);
  return code == SQLITE_ROW;
}

void Query::Run() {
  while (Next()) {
  }
}

std::vector<std::int64_t> Query::Integers() {
  std::vector<std::int64_t> values;
  while (Next()) values.push_back(Integer(0));
  return values;
}

std::vector<std::filesystem::path> Query::Paths() {
  std::vector<std::filesystem::path> paths;
  while (Next()) paths.emplace_back(View(0));
  return paths;
}

std::optional<std::int64_t> Query::FirstInteger() {
  if (!Next()) return std::nullopt;
  const std::int64_t value = Integer(0);
  Run();
  return value;
}

std::int64_t Query::Integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::string_view Query::View(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_.get(), column));
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_.get(), column))};
}

Bytes Query::Data(int column) const {
  const std::string_view bytes = View(column);
  const auto* begin = reinterpret_cast<const std::uint8_t*>(bytes.data());
  return {begin, begin + bytes.size()};
}

std::optional<double> Query::Real(int column) const {
  if (sqlite3_column_type(statement_.get(), column) == SQLITE_NULL) return std::nullopt;
  return sqlite3_column_double(statement_.get(), column);
}

void Query::Bind(int position, double value) {
  Check(sqlite3_bind_double(statement_.get(), position, value));
}

void Query::BindNull(int position) { Check(sqlite3_bind_null(statement_.get(), position)); }

}  // namespace akin
