#include "core/pipeline/keywords/share.h"

#include <fmt/core.h>

#include <set>

#include "core/base/text.h"
#include "core/image/thumbnail.h"
#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/pipeline/keywords/zip_file.h"
#include "core/platform/file.h"
#include "core/platform/new_file.h"
#include "core/store/keywords/keywords.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

struct SharedCopy {
  fs::path name;
  std::string content;  // Empty: the original's.
  std::string sidecar;
};

class CopyMaker {
 public:
  CopyMaker(const Collection& collection, const ShareOptions& options, const Job& job)
      : collection_(collection), options_(options), job_(job) {}

  SharedCopy Make(const Picture& picture) {
    constexpr int kQuality = 90;
    constexpr int kLongestJpegSide = 65'500;
    SharedCopy copy{picture.path.filename()};
    TagRequest request = RequestOf(LoadEdits(collection_, picture.id), WhichEdits::kAll);
    request.with_keywords = options_.with_keywords;
    request.with_position = options_.with_position;
    if (options_.longest_side) {
      const int side = std::min(*options_.longest_side, kLongestJpegSide);
      const Bytes jpeg =
          EncodeJpeg(decoder_.DecodePixels(picture.path, side, job_.stop).pixels, kQuality);
      request.kind = TagRequest::Kind::kResizedCopy;
      request.content.assign(jpeg.begin(), jpeg.end());
      copy.name.replace_extension(".jpg");
    } else if (options_.with_keywords) {
      request.kind = TagRequest::Kind::kCopy;
    } else {
      return copy;
    }
    copy.content = writer_.Compose(picture.path, request, job_.stop);
    if (copy.content.empty()) {
      request.kind = TagRequest::Kind::kSidecarOfCopy;
      copy.sidecar = writer_.Compose(picture.path, request, job_.stop);
    }
    return copy;
  }

 private:
  const Collection& collection_;
  const ShareOptions& options_;
  const Job& job_;
  Decoder decoder_;
  TagWriter writer_;
};

// A folder or a ZIP file. Names differ in more than case, which the recipient's disk may ignore.
class Destination {
 public:
  Destination(const Collection& collection, const fs::path& target, bool as_zip)
      : collection_(collection), target_(target) {
    std::error_code error;
    if (as_zip) {
      zip_.emplace(target);
    } else if (fs::create_directories(target, error); error) {
      throw Error(fmt::format("Cannot create {}: {}.", target.string(), error.message()));
    }
  }

  void Add(const Picture& picture, const SharedCopy& copy) {
    fs::path name;
    do {
      name = NumberedName(copy.name, ++last_numbers_[copy.name]);
    } while (IsUsed(name) || IsUsed(NewSidecarPath(collection_, name)));
    if (copy.content.empty()) {
      Put(name, MappedFile(picture.path).Content(), picture);
    } else {
      Put(name, copy.content, picture);
    }
    if (!copy.sidecar.empty()) Put(NewSidecarPath(collection_, name), copy.sidecar, picture);
  }

  void Finish() {
    if (zip_) zip_->Finish();
  }

 private:
  bool IsUsed(const fs::path& name) const {
    std::error_code ignored;
    return names_.contains(FoldName(name.native())) ||
           (!zip_ && fs::exists(fs::symlink_status(target_ / name, ignored)));
  }

  void Put(const fs::path& name, std::string_view content, const Picture& picture) {
    names_.insert(FoldName(name.native()));
    zip_ ? zip_->Add(name, content, picture.modified / 1'000'000'000)
         : WriteNewFile(target_ / name, content, 0666);
  }

  const Collection& collection_;
  fs::path target_;
  std::optional<ZipFile> zip_;
  std::set<std::string> names_;
  std::map<fs::path, int> last_numbers_;
};

}  // namespace

ExportSummary ExportForOthers(const Collection& collection, std::span<const PictureId> pictures,
                              const fs::path& target, const ShareOptions& options, const Job& job) {
  Destination destination(collection, target, options.as_zip);
  CopyMaker maker(collection, options, job);
  ExportSummary summary;
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    job.Report(Stage::kExporting, i, pictures.size());
    const std::optional<Picture> picture = LoadPicture(collection, pictures[i]);
    if (!picture) continue;
    if (!IsReadable(picture->path)) {
      summary.skipped.push_back({picture->path, "The original is offline or cannot be read."});
      continue;
    }
    try {
      destination.Add(*picture, maker.Make(*picture));
      ++summary.written;
    } catch (const DecodeError& error) {
      summary.skipped.push_back({picture->path, error.reason});
    }
  }
  destination.Finish();
  return summary;
}

}  // namespace akin
