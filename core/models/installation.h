#pragma once

#include <filesystem>

#include "core/base/job.h"
#include "core/models/model_info.h"

// The pretrained models on this computer.
namespace akin {

// Where the quantised weights are kept, in the user's data folder. Other parts lie beside them.
std::filesystem::path ModelFile(const ModelInfo& model);

// Quick: the files are not read.
bool ModelInstalled(const ModelInfo& model);

// Whether the model that this one replaces is there. Installing or removing this one deletes it.
bool HasReplacedModel(const ModelInfo& model);

// Quantises the publisher's weights if that is still to do, as after an upgrade or a crash.
void FinishInstalling(const ModelInfo& model);

// Throws Error if the installed files are damaged.
void CheckModel(const ModelInfo& model);

// Downloads the parts that are missing or damaged. Call it only with the user's consent.
// Reports Stage::kDownloading. After a failure or a cancellation, the next call resumes.
void InstallModel(const ModelInfo& model, const Job& job);

// Copies a model from the folder that holds its model.safetensors, given by that folder or by that
// file, and returns which it is. A folder that Akin has installed a model in will do too.
const ModelInfo& InstallModelFrom(const std::filesystem::path& folder);

// Also deletes an unfinished download. Collections keep the values that they have.
void RemoveModel(const ModelInfo& model);

}  // namespace akin
