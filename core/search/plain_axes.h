#pragma once

#include <vector>

#include "core/search/axis.h"

// The axes that need no learning.
namespace akin {

// One column of the signatures, such as the lightness.
class MeasureAxis final : public Axis {
 public:
  // `signatures` has a row for each example.
  MeasureAxis(const Matrix& signatures, Eigen::Index column)
      : examples_(signatures.col(column)), column_(column) {}

  Vector Values(std::span<const TableRow> /*rows*/, const Matrix& signatures) const override {
    return signatures.col(column_);
  }
  Vector HeldOut() const override { return examples_; }
  void AddTo(FirstPass& pass, float slope) const override { pass.direction[column_] += slope; }

 private:
  Vector examples_;
  Eigen::Index column_;
};

// 1 if some place of the picture has a codeword, and 0 if none has.
class CodewordAxis final : public Axis {
 public:
  CodewordAxis(const Round& round, FamilyIndex family, int codeword)
      : round_(round), family_(family), codeword_(codeword) {}

  Vector Values(std::span<const TableRow> rows, const Matrix& signatures) const override;
  Vector HeldOut() const override;
  void AddTo(FirstPass& pass, float slope) const override;
  float LeastDeviation() const override { return 0.4F; }  // No random picture may have it.

 private:
  const Round& round_;
  FamilyIndex family_;
  int codeword_;
};

Eigen::Index CodebookSize(const Round& round, FamilyIndex family);

// The codewords that most of the relevant pictures have, those that the `background` has least
// first.
std::vector<int> SharedCodewords(const Round& round, FamilyIndex family,
                                 std::span<const TableRow> background, std::size_t count);

}  // namespace akin
