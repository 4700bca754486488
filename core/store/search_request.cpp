#include "core/store/search_request.h"

#include <array>

namespace akin {
namespace {

constexpr std::array<std::string_view, 3> kMethodNames = {"akin", "combined-axes", "parallel-axes"};

}  // namespace

std::string_view MethodName(Method method) {
  return kMethodNames.at(static_cast<std::size_t>(method));
}

std::optional<Method> FindMethod(std::string_view name) {
  for (std::size_t i = 0; i < kMethodNames.size(); ++i) {
    if (kMethodNames[i] == name) return static_cast<Method>(i);
  }
  return std::nullopt;
}

}  // namespace akin
