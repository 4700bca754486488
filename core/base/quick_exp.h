#pragma once

#include <bit>
#include <cstdint>
#include <numbers>

namespace akin {

// e^x to a relative error of 1e-6, with x clamped to [-80, 80], in a form that vectorises:
// 2^n e^r with n = round(x / ln 2), and Taylor's series for the small remainder r.
[[gnu::always_inline]] inline float QuickExp(float x) {
  constexpr float kLn2High = 0.693359375F;
  constexpr float kLn2Low = -2.12194440e-4F;
  x = x > -80 ? x : -80;
  x = x < 80 ? x : 80;
  const auto biased = static_cast<std::int32_t>(x * std::numbers::log2e_v<float> + 127.5F);
  const auto n = static_cast<float>(biased - 127);
  const float r = x - n * kLn2High - n * kLn2Low;
  const float tail = 1.0F / 6 + r * (1.0F / 24 + r * (1.0F / 120 + r * (1.0F / 720)));
  return (1 + r * (1 + r * (0.5F + r * tail))) * std::bit_cast<float>(biased << 23);
}

}  // namespace akin
