#pragma once

#include <memory>
#include <openvino/core/model.hpp>

#include "core/models/network.h"

namespace akin {

// The transformer as OpenVINO's operators. The weights are shared, not copied.
std::shared_ptr<ov::Model> BuildGraph(const Transformer& transformer);

}  // namespace akin
