#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <vector>

namespace akin {

struct Tensors {
  std::shared_ptr<void> owner;                            // Keeps the values in memory.
  std::map<std::string, std::span<const float>> by_name;  // As in the publisher's file.
};

// From kInputSide x kInputSide RGB bytes to kTokenCount rows of kTokenSize: the class token, then
// the patches row by row.
namespace dinov2 {
inline constexpr int kPatchSide = 14;  // Pixels.
inline constexpr int kGridSide = 14;   // Patches.
inline constexpr int kInputSide = kGridSide * kPatchSide;
inline constexpr int kTokenCount = 1 + kGridSide * kGridSide;
inline constexpr int kTokenSize = 384;
}  // namespace dinov2

// From kInputSide x kInputSide RGB bytes, or kTextLength int32 tokens, to kEmbeddingSize values.
namespace siglip {
inline constexpr int kPatchSide = 16;
inline constexpr int kGridSide = 14;
inline constexpr int kInputSide = kGridSide * kPatchSide;
inline constexpr int kTextLength = 64;
inline constexpr int kEmbeddingSize = 768;
}  // namespace siglip

enum class Tower { kDinov2, kSiglipImage, kSiglipText };

// A transformer. The code that runs it lies in a module of its own (runtime/), so that only work
// that needs the large OpenVINO libraries pays for loading them.
class Network {
 public:
  virtual ~Network() = default;

  // Thread-safe; the result does not depend on the number of threads.
  virtual std::vector<float> Run(const void* input) = 0;
};

// The module's one entry point. Up to `threads` inputs run at once.
extern "C" void AkinMakeNetwork(Tower tower, const Tensors& tensors, int threads,
                                std::unique_ptr<Network>& network);

// It does not exist in a build without the runtime.
std::filesystem::path NetworkModuleFile();

// The network with the installed weights, loaded by the first call and then kept.
Network& InstalledNetwork(Tower tower);

}  // namespace akin
