#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "core/image/copies/copy_signature.h"
#include "core/image/copies/verdict.h"
#include "core/store/catalogue.h"

// A content is what the files with one fingerprint and one file hash hold. Keypoints and verdicts
// belong to contents, so they outlast moves, are shared by identical files, and lapse with an edit.
namespace akin {

using ContentId = std::int64_t;  // Never reused.

// Forgets the contents that no picture holds, with their verdicts. Returns whether there were any.
bool DropUnusedContents(Collection& collection);

// One picture for each content that is not recorded yet.
std::vector<PictureId> PicturesWithNewContent(const Collection& collection);

// Does nothing if the picture has left the collection.
void AddContent(Collection& collection, PictureId picture, const CopySignature& signature,
                float sharpness);

// The content of this picture, if it has been compared with the others.
std::optional<ContentId> CheckedContentOf(const Collection& collection, PictureId picture);

// The pictures that hold it, those that are online first.
std::vector<Picture> PicturesWith(const Collection& collection, ContentId content);

std::optional<CopySignature> LoadCopySignature(const Collection& collection, ContentId content);
std::size_t CountContentsAfter(const Collection& collection, ContentId after);
void ForEachCopySignature(const Collection& collection, ContentId after,
                          const std::function<void(ContentId, const CopySignature&)>& visit);

struct ContentPair {
  ContentId first = 0;
  ContentId second = 0;
  std::optional<Verdict> verdict;  // None while it waits for an original to come online.
};

// Records the pair in both directions; a verdict of "different" removes it.
void SavePair(Collection& collection, const ContentPair& pair);
std::vector<ContentPair> PairsOf(const Collection& collection, ContentId first);
std::vector<ContentPair> WaitingPairs(const Collection& collection);  // Each once, and both online.

std::vector<ContentId> UncheckedContents(const Collection& collection);
void MarkChecked(Collection& collection, std::span<const ContentId> contents);

// A thumbnail hides slight blur, so the frames of bursts are measured again from their originals.
std::vector<ContentId> BurstFramesToMeasure(const Collection& collection);  // Those online.
void SaveOriginalSharpness(Collection& collection, ContentId content, float sharpness);

}  // namespace akin
