#include <cstring>
#include <mutex>
#include <openvino/runtime/core.hpp>

#include "core/models/runtime/graph.h"

namespace akin {
namespace {

graph::Model BuildTower(Tower tower, const graph::Weights& weights) {
  if (tower == Tower::kDinov2) return graph::Dinov2(weights);
  return tower == Tower::kSiglipImage ? graph::SiglipImage(weights) : graph::SiglipText(weights);
}

// Each input runs on one thread of its own (a stream). OpenVINO picks the vector instructions, and
// bfloat16 where the processor has it.
class OpenVinoNetwork final : public Network {
 public:
  OpenVinoNetwork(const graph::Model& model, int threads)
      : model_(core_.compile_model(
            model, "CPU", ov::num_streams(threads), ov::inference_num_threads(threads),
            ov::hint::enable_hyper_threading(true), ov::hint::enable_cpu_pinning(false))) {}

  std::vector<float> Run(const void* input) override {
    ov::InferRequest request = TakeRequest();
    ov::Tensor first = request.get_input_tensor();
    std::memcpy(first.data(), input, first.get_byte_size());
    request.start_async();
    request.wait();
    const ov::Tensor last = request.get_output_tensor();
    std::vector<float> output(last.data<float>(), last.data<float>() + last.get_size());
    const std::scoped_lock lock(mutex_);
    idle_.push_back(std::move(request));
    return output;
  }

 private:
  ov::InferRequest TakeRequest() {
    const std::scoped_lock lock(mutex_);
    if (idle_.empty()) return model_.create_infer_request();
    ov::InferRequest request = std::move(idle_.back());
    idle_.pop_back();
    return request;
  }

  ov::Core core_;
  ov::CompiledModel model_;
  std::mutex mutex_;
  std::vector<ov::InferRequest> idle_;
};

}  // namespace

void AkinMakeNetwork(Tower tower, const Tensors& tensors, int threads,
                     std::unique_ptr<Network>& network) {
#ifdef __SANITIZE_THREAD__
  threads = 1;  // OpenVINO is not instrumented, so its streams would seem to race with each other.
#endif
  network = std::make_unique<OpenVinoNetwork>(BuildTower(tower, graph::Weights(tensors)), threads);
}

}  // namespace akin
