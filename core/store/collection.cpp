#include "core/store/collection.h"

#include <SQLiteCpp/Database.h>
#include <fmt/core.h>
#include <glib.h>
#include <sqlite3.h>

#include <cstring>

#include "core/platform/file.h"
#include "core/platform/user_folders.h"
#include "core/store/automatic_backups.h"
#include "core/store/connection.h"
#include "core/store/damage.h"
#include "core/store/filter/blocks.h"
#include "core/store/migration.h"
#include "core/store/query.h"
#include "core/store/schema.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr int kLockWaitMilliseconds = 120'000;

Error NoCollection(const fs::path& file) {
  return Error(fmt::format("{} is not an Akin collection. It was left as it is.", file.string()));
}

void RefuseNewer(const fs::path& file, std::int64_t version) {
  if (version <= kFormatVersion) return;
  throw Error(fmt::format(
      "{} is from a newer version of Akin (format {}; this one reads up to {}). Update Akin.",
      file.string(), version, kFormatVersion));
}

// The file is private from its first byte on, and SQLite gives its logs the same permissions.
void CreateEmptyFile(const fs::path& file) {
  std::error_code ignored;  // Creating the file then fails, and says why.
  CreatePrivateFolders(file.parent_path(), ignored);
  try {
    OutputFile::CreatePrivate(file);
  } catch (const std::system_error& error) {
    if (error.code() != std::errc::file_exists) {
      throw Error(fmt::format("Cannot create {}: {}.", file.string(), error.code().message()));
    }
  }
  fs::permissions(file, fs::perms::owner_read | fs::perms::owner_write, ignored);
}

// Reading a read-only collection leaves read-only logs, which would keep it so for good.
void MatchLogPermissions(const fs::path& file) {
  std::error_code ignored;  // Mostly there are none.
  for (const char* ending : {"-wal", "-shm"}) {
    fs::permissions(file.native() + ending, fs::status(file).permissions(), ignored);
  }
}

// Any statement might recover or change a foreign database, so the header is read as bytes. That
// goes through SQLite's own descriptor, since closing another would drop this process's locks.
void CheckHeader(const fs::path& file, sqlite3* connection) {
  sqlite3_file* handle = nullptr;
  sqlite3_file_control(connection, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&handle));
  std::array<unsigned char, 100> header{};
  handle->pMethods->xRead(handle, header.data(), header.size(), 0);
  const auto number = [&](int at) {
    return header[at] << 24 | header[at + 1] << 16 | header[at + 2] << 8 | header[at + 3];
  };
  if (number(68) != kApplicationId) {
    if (!AutomaticBackups(file).empty()) throw CollectionDamaged();
    throw NoCollection(file);
  }
  RefuseNewer(file, number(60));
}

void Migrate(Collection& collection) {
  const auto version = [&] { return *Query(collection, "PRAGMA user_version").FirstInteger(); };
  const auto in_wal_mode = [&] {
    Query mode(collection, "PRAGMA journal_mode");
    return mode.Next() && mode.View(0) == "wal";
  };
  RefuseNewer(collection.File(), version());  // The log may be ahead of the header.
  if (version() == kFormatVersion && in_wal_mode()) return;

  // Of two programs that change the journal mode at once, SQLite fails one without waiting.
  const FileLock lock = FileLock::Acquire(collection.File().parent_path());
  // Rows of several KB waste half a page each, so pages are small. Each training frees many.
  if (version() == 0) {
    collection.Database().exec("PRAGMA page_size = 2048");
    // Preparing it suffices. Running it would commit a header that is not yet Akin's.
    const Query prepared(collection, "PRAGMA auto_vacuum = FULL");
  }
  WriteTransaction transaction(collection);
  MigrateSchema(collection, static_cast<int>(version()));
  collection.Database().exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                                         kApplicationId, kFormatVersion));
  transaction.Commit();
  Execute(collection, "PRAGMA journal_mode = WAL");
}

// Readers share an index of the log in the file -shm. Where there is no room for that, a
// connection that only reads can keep the index in its own memory.
std::string UriForFullDisk(const fs::path& file) {
  const std::unique_ptr<char, decltype(&g_free)> uri(
      g_filename_to_uri(file.c_str(), nullptr, nullptr), g_free);
  return fmt::format("{}?readonly_shm=1", uri.get());
}

}  // namespace

Collection::Collection(const fs::path& file, Open open) {
  if (file.empty()) throw Error("The collection's file name is empty.");
  file_ = fs::weakly_canonical(fs::absolute(file));
  const bool exists = fs::exists(file_);
  if (exists && !fs::is_regular_file(file_)) throw NoCollection(file_);
  const bool is_new = !exists || fs::is_empty(file_);
  if (is_new && open == Open::kExisting) {
    throw Error(
        fmt::format("There is no collection at {} yet. Index a folder first.", file_.string()));
  }
  if (is_new) CreateEmptyFile(file_);
  KeepDataFolderPrivate();
  const auto connect = [&](const std::string& name, int flags) {
    database_ =
        std::make_unique<Connection>(name, flags | SQLite::OPEN_FULLMUTEX, kLockWaitMilliseconds);
    sqlite3* connection = database_->getHandle();
    if (!is_new) CheckHeader(file_, connection);
    MatchLogPermissions(file_);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);  // If refused.
    database_->exec("PRAGMA secure_delete = ON");
    Migrate(*this);
    sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 0, nullptr);
    // The file -shm keeps its room, so a program that starts on a full disk can write later.
    int keep = 1;
    sqlite3_file_control(connection, "main", SQLITE_FCNTL_PERSIST_WAL, &keep);
    database_->exec(
        "PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA cache_size = -16000;"
        "PRAGMA journal_size_limit = 33554432; PRAGMA temp_store = MEMORY");
  };
  try {
    try {
      connect(file_, SQLite::OPEN_READWRITE);
    } catch (const Error&) {
      if (!database_ || database_->getExtendedErrorCode() != SQLITE_IOERR_SHMSIZE) throw;
      database_.reset();
      connect(UriForFullDisk(file_), SQLite::OPEN_READONLY | SQLite::OPEN_URI);
    }
  } catch (const SQLite::Exception& error) {
    ThrowStoreError(file_, error.getErrorCode(), error.what());
  }
}

Collection::Collection(Collection&&) noexcept = default;
Collection& Collection::operator=(Collection&&) noexcept = default;
Collection::~Collection() = default;

SQLite::Database& Collection::Database() const { return *database_; }

WriteTransaction::WriteTransaction(Collection& collection)
    : collection_(collection),
      nested_(sqlite3_get_autocommit(collection.Database().getHandle()) == 0) {
  Execute(collection_, nested_ ? "SAVEPOINT writing" : "BEGIN IMMEDIATE");
}

WriteTransaction::~WriteTransaction() {
  if (committed_) return;
  // This fails where SQLite has rolled back by itself, as it may on a full disk.
  collection_.Database().tryExec(nested_ ? "ROLLBACK TO writing; RELEASE writing" : "ROLLBACK");
}

void WriteTransaction::Commit() {
  Execute(collection_, nested_ ? "RELEASE writing" : "COMMIT");
  committed_ = true;
  const Connection& connection = collection_.Statements();
  if (connection.blocks_dropped && connection.bulk_changes == 0) RefreshFilterBlocks(collection_);
}

ReadTransaction::ReadTransaction(const Collection& collection) : database_(collection.Database()) {
  Query first_read(collection, "SELECT 1 FROM state");
  first_read.Next();  // It fixes the state that is seen.
  Execute(collection, "SAVEPOINT reading");
}

ReadTransaction::~ReadTransaction() { database_.tryExec("RELEASE reading"); }

std::int64_t CollectionRevision(const Collection& collection) {
  return *Query(collection, "SELECT revision FROM state").FirstInteger();
}

}  // namespace akin
