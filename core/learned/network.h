#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <span>
#include <string>

namespace akin {

// Weights by their names in the publisher's file.
using Tensors = std::map<std::string, std::span<const float>>;

// DINOv2's vision transformer. The code that runs it lies in a module of its own (runtime/), so
// that only work that needs the large OpenVINO libraries pays for loading them.
class Network {
 public:
  static constexpr int kPatchSide = 14;  // Pixels.
  static constexpr int kGridSide = 14;   // Patches.
  static constexpr int kInputSide = kGridSide * kPatchSide;
  static constexpr int kTokenCount = 1 + kGridSide * kGridSide;
  static constexpr int kTokenSize = 384;

  virtual ~Network() = default;

  // From kInputSide x kInputSide RGB pixels to kTokenCount rows of kTokenSize: the class token,
  // then the patches row by row. Thread-safe; the result does not depend on the number of threads.
  virtual void Run(const std::uint8_t* pixels, float* tokens) = 0;
};

// The module's one entry point. Up to `threads` pictures run at once. The tensors are copied.
extern "C" void AkinMakeNetwork(const Tensors& tensors, int threads,
                                std::unique_ptr<Network>& network);

// It does not exist in a build without the runtime.
std::filesystem::path NetworkModuleFile();

// The network with the installed weights, loaded by the first call and then kept.
Network& InstalledNetwork();

}  // namespace akin
