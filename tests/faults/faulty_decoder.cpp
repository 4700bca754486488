// Linked into a copy of the decoder. Opening NAME goes wrong as the file .NAME.fault beside it
// says. Each file opened adds an "o", and each JPEG decoded a "d", to the file that
// AKIN_DECODER_LOG names.

#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>

namespace {

void Log(char event) {
  if (const char* log = std::getenv("AKIN_DECODER_LOG")) std::ofstream(log, std::ios::app) << event;
}

}  // namespace

extern "C" {

std::FILE* __real_fopen(const char* name, const char* mode);
int __real_jpeg_start_decompress(void* reader);

std::FILE* __wrap_fopen(const char* name, const char* mode) {
  Log('o');
  const std::filesystem::path file = name;
  std::string fault;
  std::ifstream((file.parent_path() / ".") += file.filename() += ".fault") >> fault;
  if (fault == "crash") {
    std::signal(SIGSEGV, SIG_DFL);  // A sanitizer would report it.
    std::raise(SIGSEGV);
  }
  if (fault == "forbidden") {
    errno = EACCES;
    return nullptr;
  }
  while (fault == "spin") getppid();
  while (fault == "block") pause();
  return __real_fopen(fault == "unreadable" ? "/" : name, mode);  // Reading a folder fails.
}

int __wrap_jpeg_start_decompress(void* reader) {
  Log('d');
  return __real_jpeg_start_decompress(reader);
}
}
