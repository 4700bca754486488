#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace akin::test {

// Lays out a little-endian TIFF structure, as RAW files and EXIF blocks have it.
class TiffWriter {
 public:
  struct Field {
    int type = 0;
    std::size_t count = 0;
    std::string bytes;
  };
  using Directory = std::map<int, Field>;  // By tag.

  static Field Bytes(const std::string& bytes) { return {1, bytes.size(), bytes}; }
  static Field Text(const std::string& text) { return {2, text.size() + 1, text + '\0'}; }
  static Field Shorts(const std::vector<int>& values) {
    Field field{3, values.size()};
    for (const int value : values) field.bytes += Number(value, 2);
    return field;
  }
  static Field Long(std::size_t value) { return {4, 1, Number(value, 4)}; }

  // Both return the offset of what they add.
  std::size_t AddData(std::string_view data) {
    file_ += data;
    file_.append(data.size() % 2, '\0');
    return file_.size() - data.size() - data.size() % 2;
  }
  std::size_t AddDirectory(const Directory& directory, std::size_t next = 0) {
    std::string table = Number(directory.size(), 2);
    for (const auto& [tag, field] : directory) {
      const std::string value = field.bytes.size() > 4
                                    ? Number(AddData(field.bytes), 4)
                                    : field.bytes + std::string(4 - field.bytes.size(), '\0');
      table += Number(tag, 2) + Number(field.type, 2) + Number(field.count, 4) + value;
    }
    return AddData(table + Number(next, 4));
  }

  std::string Finish(const Directory& first) {
    const std::size_t offset = AddDirectory(first);
    return file_.replace(4, 4, Number(offset, 4));
  }

 private:
  static std::string Number(std::uint64_t value, int size) {
    std::string bytes;
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> 8 * i);
    return bytes;
  }

  std::string file_{"II*\0\0\0\0\0", 8};
};

// The JPEG with a TIFF structure of under 250 bytes as its EXIF block.
inline std::string WithExif(std::string jpeg, const std::string& tiff) {
  const std::string block = std::string("Exif\0\0", 6) + tiff;
  return jpeg.insert(2,
                     std::string{'\xFF', '\xE1', 0, static_cast<char>(block.size() + 2)} + block);
}

}  // namespace akin::test
