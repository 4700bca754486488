#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

namespace SQLite {
class Database;
}

namespace akin {

class Connection;

// One connection to a collection file; docs/format.md describes the tables. Several threads may
// read through one Collection, but a thread that writes needs its own.
class Collection {
 public:
  enum class Open { kExisting, kOrCreate };

  // Throws Error, leaving the file untouched, if it is no collection or from a newer version.
  explicit Collection(const std::filesystem::path& file, Open open = Open::kExisting);
  Collection(Collection&&) noexcept;
  Collection& operator=(Collection&&) noexcept;
  ~Collection();

  SQLite::Database& Database() const;
  Connection& Statements() const { return *database_; }
  const std::filesystem::path& File() const { return file_; }  // Absolute, without links.

 private:
  std::filesystem::path file_;
  std::unique_ptr<Connection> database_;
};

// Waits for other writers, and rolls back unless committed. Inside another, it is a savepoint.
class WriteTransaction {
 public:
  explicit WriteTransaction(Collection& collection);
  WriteTransaction(const WriteTransaction&) = delete;
  WriteTransaction& operator=(const WriteTransaction&) = delete;
  ~WriteTransaction();

  void Commit();

 private:
  Collection& collection_;
  bool nested_;
  bool committed_ = false;
};

// While it lives, the connection sees one state of the collection, whoever else writes.
class ReadTransaction {
 public:
  explicit ReadTransaction(const Collection& collection);
  ReadTransaction(const ReadTransaction&) = delete;
  ReadTransaction& operator=(const ReadTransaction&) = delete;
  ~ReadTransaction();

 private:
  SQLite::Database& database_;
};

// Grows whenever a picture is added or removed or its pixels or features change, which also sets
// that picture's `revision` column to it. It follows the clock, so two collections do not share a
// value.
std::int64_t CollectionRevision(const Collection& collection);

}  // namespace akin
