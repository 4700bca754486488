#include "core/pipeline/keywords/zip_file.h"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>

#include <clocale>
#include <cstring>

#include "core/base/types.h"
#include "core/platform/new_file.h"

namespace akin {
namespace {

// libarchive marks names as UTF-8 only if the thread's locale says so.
class Utf8Locale {
 public:
  Utf8Locale() {
    static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
    former_ = uselocale(utf8);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() { uselocale(former_); }

 private:
  locale_t former_;
};

}  // namespace

ZipFile::ZipFile(std::filesystem::path file)
    : file_(std::move(file)), archive_(archive_write_new(), archive_write_free) {
  WriteNewFile(file_, {}, 0666);
  archive_write_set_format_zip(archive_.get());
  archive_write_zip_set_compression_store(archive_.get());  // Pictures are packed already.
  Check(archive_write_open_filename(archive_.get(), file_.c_str()) == ARCHIVE_OK);
}

ZipFile::~ZipFile() {
  std::error_code ignored;
  if (!finished_) std::filesystem::remove(file_, ignored);
}

void ZipFile::Add(const std::filesystem::path& name, std::string_view content,
                  std::time_t modified) {
  const Utf8Locale utf8;
  const std::unique_ptr<archive_entry, decltype(&archive_entry_free)> entry(archive_entry_new(),
                                                                            archive_entry_free);
  archive_entry_copy_pathname(entry.get(), name.c_str());
  archive_entry_set_mode(entry.get(), AE_IFREG | 0644);
  archive_entry_set_size(entry.get(), std::ssize(content));
  archive_entry_set_mtime(entry.get(), modified, 0);
  Check(archive_write_header(archive_.get(), entry.get()) >= ARCHIVE_WARN);
  while (!content.empty()) {
    const la_ssize_t count = archive_write_data(archive_.get(), content.data(), content.size());
    Check(count > 0);
    content.remove_prefix(count);
  }
}

void ZipFile::Finish() {
  Check(archive_write_close(archive_.get()) == ARCHIVE_OK);
  finished_ = true;
}

void ZipFile::Check(bool succeeded) const {
  if (succeeded) return;
  throw Error(fmt::format("Cannot write {}: {}.", file_.string(),
                          std::strerror(archive_errno(archive_.get()))));
}

}  // namespace akin
