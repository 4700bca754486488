#pragma once

#include <limits>

#include "core/search/first_pass.h"
#include "core/search/round.h"

namespace akin {

// An axis's value for a picture that lacks what the axis goes by, and for words.
inline constexpr float kNoValue = std::numeric_limits<float>::quiet_NaN();

// One way of telling the relevant pictures from the others.
class Axis {
 public:
  virtual ~Axis() = default;

  // `signatures` are the values of those rows.
  virtual Vector Values(std::span<const TableRow> rows, const Matrix& signatures) const = 0;
  // For each of the round's examples, the relevant ones first, as if it had not been given.
  virtual Vector HeldOut() const = 0;
  // Adds about `slope` times the axis.
  virtual void AddTo(FirstPass& pass, float slope) const = 0;
  // Standardising takes its deviation to be at least this.
  virtual float LeastDeviation() const { return 1e-3F; }
};

}  // namespace akin
