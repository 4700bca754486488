#pragma once

#include "app/decoder/input.h"
#include "app/decoder/metadata/sources.h"
#include "app/decoder/metadata/tags.h"
#include "core/image/metadata.h"

namespace akin::decoder {

// What the file's tags, its sidecars and its name say, by the precedence of docs/library.md.
Metadata GatherMetadata(const Input& input, const Tags& tags);

std::vector<std::string> Levels(const std::string& path);

// As in Metadata::keywords.
std::vector<std::string> MergeKeywords(const std::vector<const SourceMetadata*>& sources);

}  // namespace akin::decoder
