#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

#include "core/base/job.h"

// The pretrained image model on this computer. Akin runs one set of weights, known by its checksum,
// so learned values from any two installations can be compared.
namespace akin {

struct ModelInfo {
  std::string_view name;  // At the source.
  std::string_view title;
  std::string_view publisher;
  std::string_view source;
  std::string_view licence;
  std::uint64_t bytes;
  std::string_view sha256;
};

inline constexpr ModelInfo kModel = {
    .name = "facebook/dinov2-small",
    .title = "DINOv2 small",
    .publisher = "Meta AI",
    .source = "huggingface.co",
    .licence = "Apache-2.0",
    .bytes = 88'249'960,
    .sha256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"};

// Where the weights are kept, in the user's data folder.
std::filesystem::path ModelFile();

// False in a build without the runtime: the model is then not to be offered.
bool CanRunModel();

// Quick: the weights are not read.
bool ModelInstalled();

// Throws Error if the installed weights are damaged.
void CheckModel();

// Downloads the weights, unless sound ones are installed. Call it only with the user's consent.
// Reports Stage::kDownloading. After a failure or a cancellation, the next call resumes.
void InstallModel(const Job& job);

// Copies the weights from a folder that holds model.safetensors, or from that file itself.
void InstallModelFrom(const std::filesystem::path& folder);

// Also deletes an unfinished download. Collections keep the values that they have.
void RemoveModel();

}  // namespace akin
