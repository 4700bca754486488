#include "core/store/backup_file.h"

#include <fmt/core.h>

#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "core/base/limited_input.h"
#include "core/base/types.h"

namespace akin {
namespace {

// The largest entry is a search, with 128 MB of pictures in base64.
constexpr std::size_t kMostEntryMegabytes = 192;
constexpr std::size_t kMostEntryValues = 4'000'000;
constexpr std::size_t kMostSections = 64;
constexpr std::size_t kMostPipedMegabytes = 512;

struct NotJson : Error {
  NotJson() : Error("It is not valid JSON.") {}
};

int PeekPastSpace(std::streambuf& input) {
  while (std::isspace(input.sgetc()) != 0) input.sbumpc();
  return input.sgetc();
}

// Reads past the next of `ends` that lies outside strings and brackets, and returns it.
char ReadEntry(std::streambuf& input, std::string_view ends, std::string* text) {
  int depth = 0;
  bool in_string = false;
  bool escaped = false;
  for (std::size_t count = 0; count < kMostEntryMegabytes << 20; ++count) {
    const int code = input.sbumpc();
    if (code <= 0) throw NotJson();
    const auto c = static_cast<char>(code);
    if (in_string) {
      in_string = escaped || c != '"';
      escaped = !escaped && c == '\\';
    } else if (depth == 0 && (c == ends.front() || c == ends.back())) {
      return c;
    } else if (c == '[' || c == '{') {
      if (++depth > kDeepestJson) {
        throw Error(fmt::format("The JSON is nested more than {} deep.", kDeepestJson));
      }
    } else if (c == ']' || c == '}') {
      --depth;
    } else {
      in_string = c == '"';
    }
    if (text != nullptr) *text += c;
  }
  throw Error(fmt::format("An entry is larger than {} MB.", kMostEntryMegabytes));
}

nlohmann::json ParseEntry(std::string_view text) {
  nlohmann::json value = ParseJsonUpTo(text, kMostEntryValues);
  if (value.is_discarded()) throw NotJson();
  return value;
}

std::string ReadKey(std::streambuf& input) {
  std::string text;
  ReadEntry(input, ":", &text);
  if (!text.starts_with('"')) throw NotJson();
  return ParseEntry(text);
}

// Calls read(ends) at each entry of the list or object, and that returns the end which it met.
void WalkEntries(std::streambuf& input, const std::function<char(std::string_view)>& read) {
  const int opening = input.sbumpc();
  if (opening != '[' && opening != '{') throw NotJson();
  const std::string_view ends = opening == '[' ? ",]" : ",}";
  if (PeekPastSpace(input) == ends.back()) return void(input.sbumpc());
  while (read(ends) == ',') PeekPastSpace(input);
}

std::unique_ptr<std::istream> OpenToReadTwice(const std::filesystem::path& file) {
  if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
    if (auto input = std::make_unique<std::ifstream>(file); *input) return input;
  }
  return std::make_unique<std::istringstream>(ReadUpTo(file, kMostPipedMegabytes));
}

}  // namespace

BackupFile::BackupFile(const std::filesystem::path& file) : path_(file) {
  nlohmann::json version;
  try {
    input_ = OpenToReadTwice(file);
    version = FindSections();
  } catch (const NotJson&) {
    version = nullptr;
  } catch (const std::exception& error) {
    throw Error(fmt::format("Cannot read {}: {}", file.string(), error.what()));
  }
  if (!version.is_number()) {
    throw Error(fmt::format("{} is not an Akin backup, or is cut short.", file.string()));
  }
  if (version > kBackupVersion) {
    throw Error(fmt::format("{} is from a newer version of Akin. Update Akin.", file.string()));
  }
}

// Returns the version. Until that is seen, a whole section has the limit of one entry.
nlohmann::json BackupFile::FindSections() {
  std::streambuf& input = *input_->rdbuf();
  for (const char mark : std::string_view("\xEF\xBB\xBF")) {  // An editor may have added it.
    if (input.sgetc() == std::char_traits<char>::to_int_type(mark)) input.sbumpc();
  }
  if (PeekPastSpace(input) != '{') throw NotJson();
  std::string version;
  WalkEntries(input, [&](std::string_view ends) {
    const std::string name = ReadKey(input);
    const int first = PeekPastSpace(input);
    if (!starts_.emplace(name, input_->tellg()).second || starts_.size() > kMostSections) {
      throw NotJson();
    }
    if (!version.empty() && (first == '[' || first == '{')) {
      WalkEntries(input, [&](std::string_view inner) { return ReadEntry(input, inner, nullptr); });
    }
    return ReadEntry(input, ends, name == kBackupMark ? &version : nullptr);
  });
  if (PeekPastSpace(input) != EOF) throw NotJson();
  return ParseEntry(version);
}

void BackupFile::ForEach(const std::string& section, const Visitor& visit) const {
  if (!Has(section)) return;
  std::streambuf& input = *input_->rdbuf();
  input.pubseekpos(starts_.at(section));
  WalkEntries(input, [&](std::string_view ends) {
    const std::string key = ends.back() == '}' ? ReadKey(input) : "";
    std::string text;
    const char end = ReadEntry(input, ends, &text);
    visit(key, ParseEntry(text));
    return end;
  });
}

}  // namespace akin
