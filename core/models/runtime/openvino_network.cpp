#include <cstring>
#include <mutex>
#include <openvino/runtime/core.hpp>

#include "core/models/runtime/graph.h"

namespace akin {
namespace {

// Each input runs on one thread of its own (a stream). OpenVINO picks the vector instructions, and
// bfloat16 where the processor has it.
class OpenVinoNetwork final : public Network {
 public:
  OpenVinoNetwork(const std::shared_ptr<ov::Model>& model, int threads)
      : model_(core_.compile_model(
            model, "CPU", ov::num_streams(threads), ov::inference_num_threads(threads),
            ov::hint::enable_hyper_threading(true), ov::hint::enable_cpu_pinning(false))) {}

  Matrix Run(const Matrix& input) override {
    ov::InferRequest request = TakeRequest();
    ov::Tensor first = request.get_input_tensor();
    std::memcpy(first.data(), input.data(), first.get_byte_size());
    request.start_async();
    request.wait();
    const ov::Tensor last = request.get_output_tensor();
    Matrix output = Matrix::Map(last.data<float>(), input.rows(), last.get_shape().back());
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

Network* AkinMakeNetwork(const Transformer& transformer, int threads) {
#ifdef __SANITIZE_THREAD__
  threads = 1;  // OpenVINO is not instrumented, so its streams would seem to race with each other.
#endif
  return new OpenVinoNetwork(BuildGraph(transformer), threads);
}

}  // namespace akin
