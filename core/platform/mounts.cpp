#include "core/platform/mounts.h"

#include <blkid/blkid.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <glib.h>
#include <linux/msdos_fs.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

#include <array>
#include <fstream>
#include <map>
#include <memory>
#include <sstream>

#include "core/platform/descriptor.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

// The kernel writes spaces and the like as octal escapes.
std::string Unescaped(const std::string& field) {
  return std::unique_ptr<char, decltype(&g_free)>(g_strcompress(field.c_str()), g_free).get();
}

std::map<fs::path, std::string> UuidsByDevice() {
  std::map<fs::path, std::string> uuids;
  std::error_code ignored;
  for (const fs::path& link : fs::directory_iterator("/dev/disk/by-uuid", ignored)) {
    uuids[fs::canonical(link, ignored)] = link.filename();
  }
  uuids.erase(fs::path());
  return uuids;
}

// From the file system's first blocks. Empty unless the device may be read.
std::string ReadUuid(const fs::path& device) {
  const std::unique_ptr<blkid_struct_probe, decltype(&blkid_free_probe)> probe(
      blkid_new_probe_from_filename(device.c_str()), blkid_free_probe);
  const char* uuid = "";
  if (probe && blkid_do_safeprobe(probe.get()) == 0) {
    blkid_probe_lookup_value(probe.get(), "UUID", &uuid, nullptr);
  }
  return uuid;
}

// For systems without udev, such as containers. UUIDs are spelled as udev does.
std::string AskForIdentity(const fs::path& point, const std::string& type, const fs::path& device) {
  const Descriptor folder(open(point.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  struct {
    std::uint8_t length;
    std::array<std::uint8_t, 16> bytes;
  } uuid{};
  constexpr unsigned long kGetUuid = _IOR(0x15, 0, uuid);  // FS_IOC_GETFSUUID, from Linux 6.9.
  if (std::uint32_t serial = 0;
      type == "vfat" && ioctl(folder.Number(), FAT_IOCTL_GET_VOLUME_ID, &serial) == 0) {
    return fmt::format("{:04X}-{:04X}", serial >> 16, serial & 0xFFFF);
  }
  if (ioctl(folder.Number(), kGetUuid, &uuid) == 0 && uuid.length == uuid.bytes.size()) {
    const auto hex = [&](int first, int end) {
      return fmt::format("{:02x}",
                         fmt::join(uuid.bytes.begin() + first, uuid.bytes.begin() + end, ""));
    };
    return fmt::format("{}-{}-{}-{}-{}", hex(0, 4), hex(4, 6), hex(6, 8), hex(8, 10), hex(10, 16));
  }
  // These have no such call, and only the device's number or none as their own.
  if (type == "exfat" || type == "fuseblk" || type.starts_with("ntfs") || type == "iso9660" ||
      type == "udf" || type == "hfsplus") {
    if (std::string read = ReadUuid(device); !read.empty()) return read;
  }
  struct statvfs status = {};
  statvfs(point.c_str(), &status);
  // FUSE gives no number, and the size then tells most drives apart.
  return fmt::format("{}:{:x}", type, status.f_fsid != 0 ? status.f_fsid : status.f_blocks);
}

}  // namespace

std::vector<Mount> ListMounts() {
  const std::map<fs::path, std::string> uuids = UuidsByDevice();
  std::map<fs::path, Mount> topmost;
  std::ifstream table("/proc/self/mountinfo");
  for (std::string line; std::getline(table, line);) {
    std::string other, root, point, type, source;
    std::istringstream(line) >> other >> other >> other >> root >> point;
    std::istringstream(line.substr(line.find(" - ") + 3)) >> type >> source;
    Mount mount{fmt::format("{}:{}", type, Unescaped(source)), Unescaped(root), Unescaped(point)};
    if (source.starts_with("/dev/") || type == "tmpfs") {
      std::error_code ignored;
      const fs::path device = fs::canonical(Unescaped(source), ignored);
      const auto known = uuids.find(device);
      mount.volume =
          known != uuids.end() ? known->second : AskForIdentity(mount.point, type, device);
      if (type != "tmpfs") mount.device = device.empty() ? fs::path(source) : device;
    }
    topmost[mount.point] = mount;
  }
  // In a chroot, the table leaves out the file system that holds the root.
  if (!topmost.contains("/")) topmost["/"] = {AskForIdentity("/", "root", {}), "/", "/"};
  std::vector<Mount> mounts;
  mounts.reserve(topmost.size());
  for (auto& [point, mount] : topmost) mounts.push_back(std::move(mount));
  return mounts;
}

std::optional<FolderStamp> StampOf(const fs::path& folder) {
  struct statx status = {};
  if (statx(AT_FDCWD, folder.c_str(), 0, STATX_INO | STATX_BTIME, &status) != 0)
    return std::nullopt;
  const std::uint64_t born =
      status.stx_btime.tv_sec * std::uint64_t{1'000'000'000} + status.stx_btime.tv_nsec;
  return FolderStamp{static_cast<std::int64_t>(status.stx_ino),
                     (status.stx_mask & STATX_BTIME) != 0 ? static_cast<std::int64_t>(born) : 0};
}

}  // namespace akin
