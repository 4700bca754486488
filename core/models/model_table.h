#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

// The pretrained models that Akin runs. Their files are known by their checksums, so learned values
// from any two installations can be compared.
namespace akin {

struct ModelPart {
  std::string_view name;  // Of the file.
  std::uint64_t bytes;
  std::string_view sha256;  // Checked when it is installed.
  std::uint64_t xxh3;       // Many times quicker, and checked whenever it is loaded.
};

struct ModelInfo {
  std::string_view key;     // A short name for the command line.
  std::string_view family;  // The key of the feature family that it computes.
  std::string_view name;    // At the source.
  std::string_view title;
  std::string_view publisher;
  std::string_view source;
  std::string_view licence;
  std::span<const ModelPart> parts;  // The weights are last.
  std::uint64_t bytes;               // Of all parts.
};

inline constexpr std::string_view kWeightsName = "model.safetensors";

inline constexpr std::array<ModelPart, 1> kSubjectParts = {{
    {kWeightsName, 88'249'960, "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1",
     0x4a6b7c7cdf7e45fa},
}};

inline constexpr std::array<ModelPart, 2> kWordsParts = {{
    {"spiece.model", 798'330, "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec",
     0x57f2d957ce713245},
    {kWeightsName, 812'672'320, "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8",
     0xf15fb2fea7c40d19},
}};

inline constexpr ModelInfo kSubjectModel = {.key = "subject",
                                            .family = "learned",
                                            .name = "facebook/dinov2-small",
                                            .title = "DINOv2 small",
                                            .publisher = "Meta AI",
                                            .source = "huggingface.co",
                                            .licence = "Apache-2.0",
                                            .parts = kSubjectParts,
                                            .bytes = kSubjectParts[0].bytes};

inline constexpr ModelInfo kWordsModel = {.key = "words",
                                          .family = "words",
                                          .name = "google/siglip-base-patch16-224",
                                          .title = "SigLIP base",
                                          .publisher = "Google",
                                          .source = "huggingface.co",
                                          .licence = "Apache-2.0",
                                          .parts = kWordsParts,
                                          .bytes = kWordsParts[0].bytes + kWordsParts[1].bytes};

inline constexpr std::array kModels = {&kSubjectModel, &kWordsModel};

}  // namespace akin
