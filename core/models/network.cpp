#include "core/models/network.h"

#include "core/base/types.h"
#include "core/platform/process.h"

namespace akin {

std::filesystem::path NetworkModuleFile() {
  return ProgramFolder().parent_path() / "lib/akin/akin-network.so";
}

Network& LoadNetwork(const Transformer& transformer, int threads) {
  void* entry = nullptr;
  try {
    entry = LoadSymbol(NetworkModuleFile(), "AkinMakeNetwork");
  } catch (const Error& error) {
    throw Error(std::string("The models cannot run: ") + error.what());
  }
  return *reinterpret_cast<decltype(&AkinMakeNetwork)>(entry)(transformer, threads);
}

Matrix ApplyLinear(const Affine& layer, const MatrixView& rows) {
  const auto weight = Matrix::Map(layer.weight.data(), std::ssize(layer.bias), rows.cols());
  return DotProducts(rows, weight).rowwise() + AsRow(layer.bias);
}

Matrix ApplyLayerNorm(const Affine& norm, const MatrixView& rows) {
  Matrix standard = rows.colwise() - rows.rowwise().mean();
  for (auto row : standard.rowwise()) {
    row /= std::sqrt(row.squaredNorm() / row.size() + kNormEpsilon);
  }
  return (standard * AsRow(norm.weight).asDiagonal()).rowwise() + AsRow(norm.bias);
}

}  // namespace akin
