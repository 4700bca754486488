#include "core/pipeline/keywords/sidecar_writer.h"

#include <algorithm>

#include "core/image/sidecars.h"
#include "core/platform/replace_file.h"
#include "core/store/file_metadata.h"
#include "core/store/filter/blocks.h"
#include "core/store/settings.h"

namespace akin {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kLargestSidecar = 16 << 20;
// No listing gives this stamp, so the next update reads the picture's sidecars once more.
constexpr std::uint64_t kStampAfterWriting = 1;

std::vector<fs::path> ExistingSidecars(const fs::path& picture) {
  std::vector<fs::path> sidecars;
  for (const auto& [name, kind] : PossibleSidecars(picture.filename().native())) {
    const fs::path path = picture.parent_path() / name;
    if (kind == SidecarName::Kind::kXmp && StatusOf(path)) sidecars.push_back(path);
  }
  return sidecars;
}

// Throws SkippedFile, which names the sidecar. With an empty request it only checks.
void MergeIntoSidecar(TagWriter& writer, const fs::path& picture, const fs::path& sidecar,
                      TagRequest request, const Job& job) {
  constexpr int kAttempts = 5;
  try {
    for (int attempt = 0; attempt < kAttempts; ++attempt) {
      const std::optional<std::string> before = ReadSmallFile(sidecar, kLargestSidecar);
      request.content = before.value_or("");
      const std::string after = writer.Compose(picture, request, job.stop);
      if (after.empty() || ReplaceFile(sidecar, before, after)) return;
    }
  } catch (const DecodeError& error) {
    throw SkippedFile{sidecar, error.reason};
  } catch (const std::system_error& error) {
    throw SkippedFile{sidecar, "It cannot be written: " + error.code().message() + "."};
  }
  throw SkippedFile{sidecar, "Another program keeps changing it."};
}

class PictureWriter {
 public:
  PictureWriter(Collection& collection, const DecoderOptions& options, const Job& job)
      : collection_(collection), decoder_(options), writer_(options), job_(job) {}

  void Write(const Picture& picture, SidecarSummary& summary) {
    if (picture.offline || !StatusOf(picture.path)) {
      throw SkippedFile{picture.path, "It is offline or has moved."};
    }
    const PictureEdits edits = LoadEdits(collection_, picture.id);
    TagRequest request = RequestOf(edits, WhichEdits::kPending);
    const bool rated_elsewhere = request.rating && IsRatedElsewhere(picture, *edits.rating);
    if (rated_elsewhere) request.rating.reset();

    std::vector<fs::path> sidecars = ExistingSidecars(picture.path);
    if (sidecars.empty()) sidecars.push_back(NewSidecarPath(collection_, picture.path));
    for (const fs::path& sidecar : sidecars) {
      MergeIntoSidecar(writer_, picture.path, sidecar, request, job_);
    }

    const Metadata now = decoder_.ReadMetadata(picture.path, job_.stop);
    WriteTransaction transaction(collection_);
    StoreFileMetadata(collection_, picture.id, now, kStampAfterWriting);
    MarkWritten(collection_, picture.id, edits);
    DropContradictedEdits(collection_, picture.id);
    transaction.Commit();
    ++summary.written;
    if (rated_elsewhere) summary.rated_elsewhere.push_back(picture.path);
  }

 private:
  bool IsRatedElsewhere(const Picture& picture, const RatingEdit& edit) {
    const int stars = decoder_.ReadMetadata(picture.path, job_.stop).rating.value_or(0);
    return stars != 0 && stars != edit.former && stars != edit.stars;
  }

  Collection& collection_;
  Decoder decoder_;
  TagWriter writer_;
  const Job& job_;
};

}  // namespace

SidecarSummary WriteSidecars(Collection& collection, const DecoderOptions& options,
                             const Job& job) {
  SidecarSummary summary;
  PictureWriter writer(collection, options, job);
  const std::vector<PictureId> pictures = PicturesWithPendingEdits(collection);
  const BulkChange bulk(collection);
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    job.Report(Stage::kExporting, i, pictures.size());
    const std::optional<Picture> picture = LoadPicture(collection, pictures[i]);
    if (!picture) continue;
    try {
      writer.Write(*picture, summary);
    } catch (const SkippedFile& waiting) {
      summary.waiting.push_back(waiting);
    } catch (const DecodeError& error) {
      summary.waiting.push_back({picture->path, error.reason});
    }
  }
  RefreshFilterBlocks(collection, job);
  return summary;
}

void ReconcileEdits(Collection& collection, const DecoderOptions& options, const Job& job) {
  TagWriter writer(options);
  for (const auto& picture : LoadPictures(collection, PicturesWithContradictedEdits(collection))) {
    if (!picture) continue;
    const std::vector<fs::path> sidecars = ExistingSidecars(picture->path);
    bool sound = !sidecars.empty();
    try {
      for (const fs::path& sidecar : sidecars) {
        MergeIntoSidecar(writer, picture->path, sidecar, {}, job);
        sound = sound && StatusOf(sidecar).value_or(FileStatus()).state.size > 0;
      }
    } catch (const SkippedFile&) {
      sound = false;
    }
    (sound ? DropContradictedEdits : RenewContradictedEdits)(collection, picture->id);
  }
}

fs::path NewSidecarPath(const Collection& collection, fs::path picture) {
  return LoadSetting(collection, kShortSidecarsSetting) ? picture.replace_extension(".xmp")
                                                        : picture += ".xmp";
}

TagRequest RequestOf(const PictureEdits& edits, WhichEdits which) {
  const auto counts = [&](bool pending) { return pending || which == WhichEdits::kAll; };
  TagRequest request;
  for (const auto& [keyword, present, pending] : edits.keywords) {
    if (counts(pending)) (present ? request.added : request.removed).push_back(keyword);
  }
  if (edits.rating && counts(edits.rating->pending)) request.rating = edits.rating->stars;
  return request;
}

}  // namespace akin
