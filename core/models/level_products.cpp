#include "core/models/level_products.h"

#include <oneapi/dnnl/dnnl.h>

#include "core/base/types.h"
#include "core/models/narrow_sums.h"

extern "C" void omp_set_num_threads(int count);

namespace akin {

Rows<std::int32_t> LevelProducts(const Rows<std::uint8_t>& inputs,
                                 const RowsView<std::int8_t>& weights) {
#ifdef __x86_64__
  if (dnnl_get_effective_cpu_isa() == dnnl_cpu_isa_avx2 && weights.rows() % kPanelWeights == 0) {
    return ProductsByNarrowSums(inputs, weights);
  }
#endif
  constexpr std::int32_t kNoOffset = 0;
  Rows<std::int32_t> products(inputs.rows(), weights.rows());
  omp_set_num_threads(1);  // Of oneDNN, when this thread calls it.
  if (dnnl_gemm_u8s8s32('N', 'T', 'F', inputs.rows(), weights.rows(), inputs.cols(), 1,
                        inputs.data(), inputs.cols(), 0, weights.data(), weights.cols(), 0, 0,
                        products.data(), products.cols(), &kNoOffset) != dnnl_success) {
    throw Error("oneDNN failed to run a model's layer.");
  }
  return products;
}

}  // namespace akin
