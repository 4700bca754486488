#pragma once

#include <vector>

namespace akin {

class Canvas;
enum class ColourSpace;
struct Patches;

// Each is defined, and explained, in the file of its name.
std::vector<float> ColourHistogram(Canvas& canvas, ColourSpace space, int bins);
std::vector<float> GaborTexture(Canvas& canvas);
std::vector<float> Cooccurrence(Canvas& canvas);
std::vector<float> EdgeDirections(Canvas& canvas);
std::vector<float> DominantColours(Canvas& canvas);
std::vector<float> Correlogram(Canvas& canvas);
std::vector<float> ColourLayout(Canvas& canvas);
std::vector<float> GaborGrid(Canvas& canvas);
std::vector<float> LocalBinaryPatterns(Canvas& canvas);
std::vector<float> GradientPyramid(Canvas& canvas);
Patches ShapePatches(Canvas& canvas);
Patches ColourPatches(Canvas& canvas);

}  // namespace akin
