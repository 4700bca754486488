#include "tests/support/graphics.h"

#include <algorithm>
#include <array>
#include <opencv2/imgproc.hpp>
#include <random>

namespace akin::test {
namespace {

const cv::Size kPageSize(1240, 1754);  // A4 at 150 dots an inch.

void Print(cv::Mat3b& picture, const std::string& text, cv::Point at, double size = 0.7,
           int shade = 0) {
  cv::putText(picture, text, at, cv::FONT_HERSHEY_SIMPLEX, size, cv::Scalar::all(shade),
              size < 0.65 ? 1 : 2, cv::LINE_AA);
}

cv::Scalar RandomColour(cv::RNG& random, int least, int most) {
  cv::Scalar colour;
  for (int c = 0; c < 3; ++c) colour[c] = random.uniform(least, most);
  return colour;
}

void AddNoise(cv::Mat3b& picture, double sigma, cv::RNG& random) {
  cv::Mat noise(picture.size(), CV_8SC3);
  random.fill(noise, cv::RNG::NORMAL, 0, sigma);
  cv::add(picture, noise, picture, cv::noArray(), CV_8U);
}

cv::Mat3b DrawPage(int number, int seed) {
  cv::RNG random = SeededRandom(seed * 1000 + number);
  cv::Mat3b page(kPageSize, cv::Vec3b::all(255));
  for (int y = 160; y < 1600; y += 36) Print(page, RandomWords(12, random), {120, y});
  return page;
}

// One letter to many people: only the greeting differs.
cv::Mat3b DrawLetter(int number, int seed) {
  cv::Mat3b page = DrawPage(0, seed + 500);
  cv::RNG random = SeededRandom(seed * 1000 + number);
  Print(page, "Dear " + RandomWords(1, random) + " " + std::to_string(number), {120, 110});
  return page;
}

// Five forms in a row differ only in one digit, or in whether the last field is filled in.
cv::Mat3b DrawForm(int number, int seed) {
  cv::RNG labels = SeededRandom(seed);
  cv::RNG answers = SeededRandom(seed * 1000 + number / 5);
  cv::Mat3b form(kPageSize, cv::Vec3b::all(255));
  cv::rectangle(form, cv::Rect(100, 80, 1040, 110), RandomColour(labels, 20, 140), cv::FILLED);
  Print(form, RandomWords(3, labels), {130, 155}, 1.6, 255);
  for (int field = 0; field < 14; ++field) {
    const int y = 260 + 100 * field;
    Print(form, RandomWords(3, labels), {100, y + 38});
    cv::rectangle(form, cv::Rect(480, y, 660, 56), cv::Scalar::all(60), 2);
    if (field % 4 == 0) Print(form, RandomWords(3, answers), {500, y + 38});
    if (field == 5) Print(form, "EUR 1" + std::to_string(number % 5 % 4) + "0", {500, y + 38});
    if (field == 13 && number % 5 == 4) Print(form, "paid", {500, y + 38});
  }
  return form;
}

// A form on tinted paper, unevenly lit, askew and noisy.
cv::Mat3b DrawScan(int number, int seed) {
  cv::RNG random = SeededRandom(seed * 1000 + number);
  cv::Mat3b scan;
  cv::warpAffine(DrawForm(number, seed + 500), scan,
                 cv::getRotationMatrix2D({600, 900}, random.uniform(-1.0, 1.0), 1), kPageSize,
                 cv::INTER_LINEAR, cv::BORDER_REPLICATE);
  for (int y = 0; y < scan.rows; ++y) {
    cv::multiply(scan.row(y), cv::Scalar(0.96, 0.94, 0.86) * (1 - 0.15 * y / scan.rows),
                 scan.row(y));
  }
  AddNoise(scan, 3, random);
  return scan;
}

// Five screens in a row differ only in the clock.
cv::Mat3b DrawScreen(int number, int seed) {
  cv::RNG random = SeededRandom(seed * 1000 + number / 5);
  cv::Mat3b screen =
      Screenshot(number / 5 % 2 == 0 ? cv::Size(540, 1170) : cv::Size(1440, 900), random);
  Print(screen, "10:4" + std::to_string(number % 5), {screen.cols - 80, 30}, 0.6, 255);
  return screen;
}

// Other stars above the same hills.
cv::Mat3b DrawNightSky(int number, int seed) {
  cv::RNG random = SeededRandom(seed * 1000 + number);
  cv::Mat3b sky(600, 900, cv::Vec3b(8, 10, 24));
  for (int star = random.uniform(20, 300); star > 0; --star) {
    const cv::Point at(random.uniform(0, sky.cols), random.uniform(0, sky.rows));
    cv::circle(sky, at, 1, cv::Scalar::all(random.uniform(60, 255)), cv::FILLED, cv::LINE_AA);
  }
  for (int x = 0; x < sky.cols; ++x) {
    const int top = cvRound(500 + 30 * std::sin(x / 90.0 + seed) + 12 * std::sin(x / 23.0));
    sky(cv::Range(top, sky.rows), cv::Range(x, x + 1)) = cv::Vec3b::all(0);
  }
  AddNoise(sky, 2, random);
  return sky;
}

// A gradient of blue, with faint clouds in two of three.
cv::Mat3b DrawDaySky(int number, int seed) {
  cv::RNG random = SeededRandom(seed * 1000 + number);
  cv::Mat1f coarse(5, 7);
  random.fill(coarse, cv::RNG::NORMAL, 0, 5 * (number % 3));
  cv::Mat1f clouds;
  cv::resize(coarse, clouds, {900, 600}, 0, 0, cv::INTER_CUBIC);
  const cv::Scalar top = cv::Scalar(70, 120, 200) + RandomColour(random, 0, 20);
  cv::Mat3b sky(clouds.size());
  for (int y = 0; y < sky.rows; ++y) {
    for (int x = 0; x < sky.cols; ++x) {
      const double haze = y / 8.0 + clouds(y, x);
      sky(y, x) = cv::Vec3d(top[0] + haze, top[1] + haze * 0.7, top[2] + haze * 0.3);
    }
  }
  AddNoise(sky, 2, random);
  return sky;
}

// Arrows in four directions, and letters, each in five colours.
cv::Mat3b DrawIcon(int number, int seed) {
  cv::RNG random = SeededRandom(seed);
  cv::Scalar colour = RandomColour(random, 30, 70);
  for (int c = 0; c < 3; ++c) colour[c] += 140 * (number % 5 >> c & 1);
  cv::Mat3b icon(256, 256, cv::Vec3b::all(255));
  cv::circle(icon, {128, 128}, 110, colour, cv::FILLED, cv::LINE_AA);
  const int symbol = number / 5;
  if (symbol < 4) {
    cv::arrowedLine(icon, {60, 128}, {196, 128}, cv::Scalar::all(255), 16, cv::LINE_AA, 0, 0.4);
    if (symbol > 0) cv::rotate(icon.clone(), icon, symbol - 1);
  } else {
    cv::putText(icon, std::string(1, static_cast<char>('A' + symbol - 4)), {78, 178},
                cv::FONT_HERSHEY_SIMPLEX, 5, cv::Scalar::all(255), 14, cv::LINE_AA);
  }
  return icon;
}

constexpr auto kGraphicFamilies = std::to_array<GraphicFamily>({
    {"page", DrawPage},
    {"letter", DrawLetter},
    {"form", DrawForm},
    {"scan", DrawScan},
    {"screen", DrawScreen},
    {"night", DrawNightSky},
    {"day", DrawDaySky},
    {"icon", DrawIcon},
});

}  // namespace

cv::RNG SeededRandom(int seed) { return {std::mt19937_64(seed)()}; }

std::string RandomWords(int count, cv::RNG& random) {
  static constexpr std::array kWords = {
      "harbour", "of",    "the",     "lantern", "and",    "meadow", "ticket", "in",
      "copper",  "to",    "evening", "bridge",  "a",      "letter", "north",  "with",
      "account", "spoon", "is",      "orchard", "number", "for",    "valley", "paper"};
  std::string words;
  for (int i = 0; i < count; ++i) {
    words += std::string(i > 0 ? " " : "") + kWords[random(kWords.size())];
  }
  return words;
}

cv::Mat3b PhotoLikePicture(int seed, cv::Size size) {
  cv::RNG random = SeededRandom(seed);
  cv::Mat3f sum(3, 4, cv::Vec3f::all(120));
  for (int side = 4; side <= 128; side *= 2) {
    cv::resize(sum, sum, {side, side * 3 / 4}, 0, 0, cv::INTER_CUBIC);
    cv::Mat3f noise(sum.size());
    random.fill(noise, cv::RNG::NORMAL, 0, 50 / std::sqrt(side));
    sum += noise;
  }
  cv::Mat3b picture;
  cv::resize(cv::Mat3b(sum), picture, size, 0, 0, cv::INTER_CUBIC);
  return picture;
}

cv::Mat3b Screenshot(cv::Size size, cv::RNG& random) {
  const bool dark = random.uniform(0, 3) == 0;
  cv::Mat3b screen(size, cv::Vec3b::all(dark ? 28 : 250));
  screen.rowRange(0, 90).setTo(cv::Scalar(24, 90, 160));
  Print(screen, "Messages", {24, 64}, 1, 255);
  for (int y = 110; y + 80 < size.height; y += 84) {
    cv::circle(screen, {48, y + 32}, 24, RandomColour(random, 60, 220), cv::FILLED, cv::LINE_AA);
    Print(screen, RandomWords(3, random), {92, y + 26}, 0.7, dark ? 235 : 20);
    Print(screen, RandomWords(size.width / 110, random), {92, y + 54}, 0.5, 130);
    cv::line(screen, {0, y + 74}, {size.width, y + 74}, cv::Scalar::all(dark ? 60 : 220));
  }
  return screen;
}

std::span<const GraphicFamily> GraphicFamilies() { return kGraphicFamilies; }

cv::Mat3b Graphic(std::string_view family, int number, int seed) {
  const auto found = std::ranges::find(kGraphicFamilies, family, &GraphicFamily::name);
  return kGraphicFamilies.at(found - kGraphicFamilies.begin()).draw(number, seed);
}

}  // namespace akin::test
