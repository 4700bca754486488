#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "core/index/signature.h"

// The first pass reads a sketch of the signatures: four bits a value, in tiles of pictures. Within
// a tile each column is contiguous, so that a weighted sum needs no reduction across a vector, and
// columns without weight are never read.
namespace akin {

inline constexpr Eigen::Index kTileRows = 1024;
inline constexpr Eigen::Index kTileColumnWords = kTileRows / 4;

// The width of each column's sixteen levels, from a sample of the signatures.
RowVector SketchSteps(const Rows<std::int8_t>& sample);

// Takes at most kTileRows rows. Word i of a column holds rows i, i + 256, i + 512 and i + 768.
std::vector<std::uint16_t> SketchTile(const Rows<std::int8_t>& rows, const RowVector& steps);

// About direction . signature for the first `rows` of the tiles.
std::vector<float> ScanSketch(std::span<const std::uint16_t> tiles, const RowVector& steps,
                              const RowVector& direction, std::size_t rows);

}  // namespace akin
