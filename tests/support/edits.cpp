#include "tests/support/edits.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>

#include "tests/support/graphics.h"

namespace akin::test {
namespace {

cv::Mat3b Scaled(const cv::Mat3b& photo, double scale) {
  cv::Mat3b scaled;
  cv::resize(photo, scaled, {}, scale, scale, scale < 1 ? cv::INTER_AREA : cv::INTER_CUBIC);
  return scaled;
}

cv::Mat3b CroppedTo(const cv::Mat3b& photo, double area, cv::RNG& random) {
  const double width = std::sqrt(area) * random.uniform(0.87, 1.15);
  const cv::Size size(cvRound(photo.cols * width), cvRound(photo.rows * area / width));
  return photo({{random.uniform(0, photo.cols - size.width + 1),
                 random.uniform(0, photo.rows - size.height + 1)},
                size})
      .clone();
}

cv::Mat3b SavedAgain(const cv::Mat3b& photo, cv::RNG& /*random*/) { return photo; }

cv::Mat3b Smaller(const cv::Mat3b& photo, cv::RNG& random) {
  return Scaled(photo, random.uniform(0.3, 0.7));
}

cv::Mat3b Turned(const cv::Mat3b& photo, cv::RNG& random) {
  cv::Mat3b turned;
  cv::rotate(photo, turned, random.uniform(0, 3));
  return turned;
}

cv::Mat3b Mirrored(const cv::Mat3b& photo, cv::RNG& random) {
  cv::Mat3b mirrored;
  cv::flip(photo, mirrored, random.uniform(0, 2));
  return mirrored;
}

// Turned by 1 to 5 degrees, and enlarged until no corner is empty.
cv::Mat3b Straightened(const cv::Mat3b& photo, cv::RNG& random) {
  const double degrees = random.uniform(1.0, 5.0);
  const double aspect = 1.0 * std::max(photo.cols, photo.rows) / std::min(photo.cols, photo.rows);
  const cv::Mat map = cv::getRotationMatrix2D(cv::Point2f(photo.size()) / 2,
                                              random.uniform(0, 2) == 0 ? degrees : -degrees,
                                              1 + aspect * std::sin(degrees * CV_PI / 180));
  cv::Mat3b straight;
  cv::warpAffine(photo, straight, map, photo.size(), cv::INTER_CUBIC, cv::BORDER_REPLICATE);
  return straight;
}

cv::Mat3b CroppedToHalf(const cv::Mat3b& photo, cv::RNG& random) {
  return CroppedTo(photo, 0.5, random);
}

cv::Mat3b CroppedToQuarter(const cv::Mat3b& photo, cv::RNG& random) {
  return CroppedTo(photo, 0.25, random);
}

cv::Mat3b Grey(const cv::Mat3b& photo, cv::RNG& random) {
  const float red = random.uniform(0.2F, 0.45F);
  cv::Mat3b grey;
  cv::transform(photo, grey, cv::Matx31f::ones() * cv::Matx13f(red, 0.88F - red, 0.12F));
  return grey;
}

// A gamma, more contrast, a tint and another saturation.
cv::Mat3b Graded(const cv::Mat3b& photo, cv::RNG& random) {
  const double gamma = std::exp(random.uniform(0.15, 0.45) * (random.uniform(0, 2) * 2 - 1));
  const double contrast = random.uniform(1.0, 1.25);
  const double warmth = random.uniform(-0.12, 0.12);
  cv::Mat3b curves(1, 256);
  for (int level = 0; level < 256; ++level) {
    const double value = 128 + contrast * (255 * std::pow(level / 255.0, gamma) - 128);
    curves(level) = cv::Vec3d(value * (1 + warmth), value, value * (1 - warmth));
  }
  const double saturation = random.uniform(0.5, 1.4);
  cv::Mat3b graded;
  cv::addWeighted(photo, saturation, Grey(photo, random), 1 - saturation, 0, graded);
  cv::LUT(graded, curves, graded);
  return graded;
}

// White words across half of the width, anywhere, from half transparent to opaque.
cv::Mat3b Watermarked(const cv::Mat3b& photo, cv::RNG& random) {
  cv::Mat3b marked = photo.clone();
  const cv::Point at(random.uniform(0, photo.cols / 2), random.uniform(photo.rows / 6, photo.rows));
  cv::putText(marked, "(c) Studio " + std::to_string(random.uniform(1990, 2030)), at,
              cv::FONT_HERSHEY_DUPLEX, photo.cols / 540.0, cv::Scalar::all(255),
              std::max(1, photo.cols / 280), cv::LINE_AA);
  const double opacity = random.uniform(0.5, 1.0);
  cv::addWeighted(marked, opacity, photo, 1 - opacity, 0, marked);
  return marked;
}

cv::Mat3b Captioned(const cv::Mat3b& photo, cv::RNG& random) {
  const int border = cvRound(photo.cols * random.uniform(0.03, 0.12));
  const int caption = photo.cols / 8;
  const int shade = random.uniform(0, 2) * 255;
  cv::Mat3b framed;
  cv::copyMakeBorder(photo, framed, border, border + caption, border, border,
                     cv::BORDER_CONSTANT | cv::BORDER_ISOLATED, cv::Scalar::all(shade));
  cv::putText(framed, RandomWords(4, random), {border, framed.rows - caption / 2},
              cv::FONT_HERSHEY_DUPLEX, photo.cols / 640.0, cv::Scalar::all(255 - shade), 2,
              cv::LINE_AA);
  return framed;
}

// On a phone it fills the width, and on a desktop 50 to 75% of the width or height.
cv::Mat3b InScreenshot(const cv::Mat3b& photo, cv::RNG& random) {
  const bool phone = random.uniform(0, 2) == 0;
  cv::Mat3b screen = Screenshot(phone ? cv::Size(720, 1480) : cv::Size(1440, 900), random);
  const double room = std::min(1.0 * screen.cols / photo.cols, 0.9 * screen.rows / photo.rows);
  const cv::Mat3b shown = Scaled(photo, room * (phone ? 0.99 : random.uniform(0.5, 0.75)));
  shown.copyTo(screen(
      {{random.uniform(0, screen.cols - shown.cols), random.uniform(0, screen.rows - shown.rows)},
       shown.size()}));
  return screen;
}

cv::Mat3b CroppedMirroredGraded(const cv::Mat3b& photo, cv::RNG& random) {
  return Scaled(Graded(Mirrored(CroppedToHalf(photo, random), random), random), 0.8);
}

cv::Mat3b CroppedGreyMarkedCaptioned(const cv::Mat3b& photo, cv::RNG& random) {
  return Captioned(Watermarked(Grey(CroppedTo(photo, 0.65, random), random), random), random);
}

constexpr auto kEdits = std::to_array<Edit>({
    {"saved-again", true, SavedAgain},
    {"smaller", true, Smaller},
    {"turned", false, Turned},
    {"mirrored", false, Mirrored},
    {"straightened", false, Straightened},
    {"half", false, CroppedToHalf},
    {"quarter", false, CroppedToQuarter},
    {"grey", false, Grey},
    {"graded", false, Graded},
    {"watermarked", false, Watermarked},
    {"captioned", false, Captioned},
    {"in-screenshot", false, InScreenshot},
    {"half-mirrored-graded", false, CroppedMirroredGraded},
    {"cropped-grey-marked-captioned", false, CroppedGreyMarkedCaptioned},
});

}  // namespace

std::span<const Edit> Edits() { return kEdits; }

cv::Mat3b Edited(const cv::Mat3b& photo, std::string_view edit, int seed) {
  cv::RNG random = SeededRandom(seed);
  return kEdits.at(std::ranges::find(kEdits, edit, &Edit::name) - kEdits.begin())
      .apply(photo, random);
}

}  // namespace akin::test
