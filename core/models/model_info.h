#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "core/features/extractor.h"

namespace akin {

// A model's files are known by their checksums, so that values from any two installations can be
// compared.
struct ModelPart {
  std::string_view name;  // Of the file.
  std::uint64_t bytes;
  std::string_view sha256;  // Checked when it is installed.
  std::uint64_t xxh3;       // Many times quicker, and checked whenever it is loaded.
};

inline constexpr std::string_view kWeightsName = "model.safetensors";
inline constexpr std::string_view kQuantisedName = "quantised.safetensors";

// A pretrained model that Akin can fetch and run.
struct ModelInfo {
  std::string_view key;      // A short name for the command line.
  std::string_view family;   // The key of its extractor.
  std::string_view purpose;  // Follows "It", as in "searches by words".
  std::string_view name;     // At the source.
  std::string_view revision;
  std::string_view title;
  std::string_view publisher;
  std::string_view source = "huggingface.co";
  std::string_view licence;
  std::span<const ModelPart> parts;  // As published. The weights are last.
  ModelPart quantised;               // What installing makes of the weights.
  // The folder of an earlier model for the same purpose. Whoever has that is offered this one.
  std::string_view replaces;

  std::uint64_t DownloadSize() const;
  FamilyIndex Family() const { return FindFamily(family).value(); }
  bool ReadsWords() const { return static_cast<bool>(Extractors()[Family()].embed_text); }
};

// A constant of this type registers a model and its extractor. That takes its key from the model,
// is deferred, and is available while the model is installed.
struct ModelRegistration {
  ModelRegistration(const ModelInfo& model, Extractor (*make)()) noexcept;
};

// Smallest first.
std::span<const ModelInfo* const> Models();
// By key or by name. Null if there is none.
const ModelInfo* FindModel(std::string_view name);

// The smallest, which is offered first.
inline const ModelInfo& DefaultModel() { return *Models().front(); }
// The smallest that reads words.
const ModelInfo& ModelForWords();

}  // namespace akin
