#pragma once

#include <concepts>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/base/types.h"
#include "core/store/collection.h"

struct sqlite3_stmt;

namespace akin {

// Binds as a BLOB, where a plain string binds as TEXT. Names and paths are any bytes.
struct Blob {
  std::string_view bytes;
};

// Throws what a SQLite result code means to the user of this collection.
[[noreturn]] void ThrowStoreError(const std::filesystem::path& file, int code,
                                  std::string_view detail);

// One SQL statement with its arguments. Failures are thrown as Error.
class Query {
 public:
  template <typename... Arguments>
  Query(const Collection& collection, std::string_view sql, const Arguments&... arguments)
      : collection_(collection) {
    Prepare(sql);
    Restart(arguments...);
  }

  template <typename... Arguments>
  Query& Restart(const Arguments&... arguments) {
    Reset();
    [[maybe_unused]] int position = 0;
    (Bind(++position, arguments), ...);
    return *this;
  }

  bool Next();  // Steps to the next row, if there is one.
  void Run();   // Steps to the end.

  // The first column of all rows.
  std::vector<std::int64_t> Integers();
  std::vector<std::filesystem::path> Paths();
  std::optional<std::int64_t> FirstInteger();

  std::int64_t Integer(int column) const;
  std::optional<double> Real(int column) const;  // Nothing for NULL.
  std::string_view View(int column) const;       // Until the next step.
  std::string Text(int column) const { return std::string(View(column)); }
  Bytes Data(int column) const;

 private:
  void Prepare(std::string_view sql);
  void Reset();
  void Check(int code) const;

  void BindInteger(int position, std::int64_t value);
  void Bind(int position, std::integral auto value) { BindInteger(position, value); }
  void Bind(int position, const std::string& text);
  void Bind(int position, Blob blob);
  void Bind(int position, const std::filesystem::path& path) {
    Bind(position, Blob{path.native()});
  }
  void Bind(int position, const Bytes& bytes);
  void Bind(int position, double value);
  template <typename Value>
  void Bind(int position, const std::optional<Value>& value) {
    value ? Bind(position, *value) : BindNull(position);
  }
  void BindNull(int position);

  struct Returner {
    Connection* connection;
    void operator()(sqlite3_stmt* statement) const;
  };

  const Collection& collection_;
  std::unique_ptr<sqlite3_stmt, Returner> statement_;
};

template <typename... Arguments>
void Execute(const Collection& collection, std::string_view sql, const Arguments&... arguments) {
  Query(collection, sql, arguments...).Run();
}

}  // namespace akin
