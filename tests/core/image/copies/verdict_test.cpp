#include "core/image/copies/verdict.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <map>
#include <opencv2/imgproc.hpp>

#include "core/image/thumbnail.h"
#include "tests/support/edits.h"
#include "tests/support/graphics.h"

namespace akin {
namespace {

using test::Edited;
using test::Graphic;
using test::PhotoLikePicture;

ComparedPicture Compared(const cv::Mat3b& pixels, std::optional<int> second = {}) {
  ComparedPicture picture{.thumbnail = DecodeThumbnail(EncodeThumbnail(pixels)),
                          .size = pixels.size(),
                          .read_original = [pixels] { return pixels; }};
  if (second) picture.taken = std::chrono::local_seconds(std::chrono::seconds(*second));
  return picture;
}

std::optional<Verdict> Judge(const ComparedPicture& first, const ComparedPicture& second) {
  const std::optional<Alignment> alignment =
      Align(ComputeCopySignature(first.thumbnail), ComputeCopySignature(second.thumbnail));
  return alignment ? Verify(first, second, alignment->map) : Verdict{};
}

std::optional<Verdict> Judge(const cv::Mat3b& first, const cv::Mat3b& second) {
  return Judge(Compared(first), Compared(second));
}

cv::Mat3b WithWords(const cv::Mat3b& picture, const std::string& words, cv::Point at, double size,
                    int shade) {
  cv::Mat3b result = picture.clone();
  cv::putText(result, words, at, cv::FONT_HERSHEY_SIMPLEX, size, cv::Scalar::all(shade), 2);
  return result;
}

TEST(Verify, NamesWhatEachEditChanged) {
  const std::map<std::string_view, Differences> expected = {
      {"saved-again", 0},
      {"smaller", kSmaller},
      {"turned", kTurned},
      {"mirrored", kMirrored},
      {"straightened", kTurned | kCropped | kLarger},
      {"half", kCropped},
      {"quarter", kCropped},
      {"grey", kRecoloured | kGrey},
      {"graded", kRecoloured},
      {"watermarked", kMarked},
      {"captioned", kFramed},
      {"in-screenshot", kFramed | kLarger},
      {"half-mirrored-graded", kCropped | kMirrored | kRecoloured | kSmaller},
      {"cropped-grey-marked-captioned", kCropped | kFramed | kGrey | kRecoloured | kMarked}};
  const cv::Mat3b photo = PhotoLikePicture(1, {480, 360});
  for (const test::Edit& edit : test::Edits()) {
    SCOPED_TRACE(edit.name);
    const cv::Mat3b edited = Edited(photo, edit.name);
    const Likeness likeness = edit.is_copy ? Likeness::kCopy : Likeness::kEdit;
    EXPECT_EQ(Judge(photo, edited), (Verdict{likeness, expected.at(edit.name)}));
    EXPECT_EQ(Judge(edited, photo), (Verdict{likeness, Reversed(expected.at(edit.name))}));
  }
}

TEST(Verify, TellsASkyThatWasCroppedAwayFromABorder) {
  const cv::Vec3b blue(150, 190, 240);
  cv::Mat3b photo = PhotoLikePicture(1, {640, 640});
  photo.rowRange(0, 240) = blue;
  const cv::Mat3b crop = photo.rowRange(160, 640).clone();
  EXPECT_EQ(Judge(photo, crop), (Verdict{Likeness::kEdit, kCropped}));
  cv::Mat3b framed;
  cv::copyMakeBorder(crop, framed, 40, 40, 40, 40, cv::BORDER_CONSTANT, blue);
  EXPECT_EQ(Judge(crop, framed), (Verdict{Likeness::kEdit, kFramed}));
}

TEST(Verify, TellsACropAlongTheHorizonFromABarForACaption) {
  cv::Mat3b photo = PhotoLikePicture(1, {640, 640});
  const cv::Mat3b below = photo.rowRange(160, 640).clone();
  for (int y = 0; y < 160; ++y) photo.row(y) = cv::Vec3b::all(230 - y / 12);
  EXPECT_EQ(Judge(photo, below), (Verdict{Likeness::kEdit, kCropped}));
  photo.rowRange(0, 160) = cv::Vec3b::all(255);
  EXPECT_EQ(Judge(photo, below), (Verdict{Likeness::kEdit, kCropped}));
  cv::putText(photo, "Greetings", {40, 100}, cv::FONT_HERSHEY_DUPLEX, 2, cv::Scalar::all(0), 2);
  EXPECT_EQ(Judge(below, photo), (Verdict{Likeness::kEdit, kFramed}));
}

TEST(Verify, DoesNotTakeSepiaForTheColourThatAGreyPhotoLost) {
  const cv::Mat3b grey = Edited(PhotoLikePicture(1), "grey");
  cv::Mat3b sepia;
  cv::multiply(grey, cv::Scalar(1, 0.88, 0.7), sepia);
  EXPECT_EQ(Judge(grey, sepia), (Verdict{Likeness::kEdit, kRecoloured}));
}

TEST(Verify, TakesNoTwoExposuresOfAStillSceneForOnePhoto) {
  const cv::Mat3b scene = PhotoLikePicture(5, {700, 520});
  const cv::Mat3b frame = scene(cv::Rect(0, 0, 640, 480)).clone();
  const cv::Mat3b shaken = scene(cv::Rect(3, 2, 640, 480)).clone();
  EXPECT_EQ(Judge(Compared(frame, 10), Compared(shaken, 10)), Verdict{Likeness::kBurst});
  EXPECT_EQ(Judge(Compared(frame, 10), Compared(frame, 40)), Verdict{});
  EXPECT_EQ(Judge(Compared(frame, 10), Compared(frame, 10)), Verdict{Likeness::kCopy});
  EXPECT_EQ(Judge(Compared(frame, 10), Compared(frame, 3610)), Verdict{Likeness::kCopy});
}

TEST(Verify, KeepsApartPicturesThatLookMuchAlike) {
  for (const test::GraphicFamily& family : test::GraphicFamilies()) {
    const ComparedPicture first = Compared(family.draw(0, 1));
    for (const int other : {1, 4, 5}) {
      const ComparedPicture second = Compared(family.draw(other, 1));
      EXPECT_EQ(Judge(first, second), Verdict{}) << family.name << other;
      EXPECT_EQ(Verify(first, second, PixelMap::eye()), Verdict{}) << family.name << other;
    }
  }
}

TEST(Verify, DoesNotTakeALetterOnAGradientForAMarkedPhoto) {
  cv::Mat3b gradient(512, 512);
  for (int y = 0; y < gradient.rows; ++y)
    gradient.row(y) = cv::Vec3b(y / 4, y * 2 / 5, 128 + y / 5);
  const auto icon = [&](const char* letter) {
    cv::Mat3b pixels = gradient.clone();
    cv::putText(pixels, letter, {150, 370}, cv::FONT_HERSHEY_SIMPLEX, 11, cv::Scalar::all(255), 28);
    return Compared(pixels);
  };
  EXPECT_EQ(Verify(icon("F"), icon("E"), PixelMap::eye()), Verdict{});
}

TEST(Verify, FindsCopiesOfFlatPictures) {
  for (const char* family : {"form", "screen", "night", "icon"}) {
    const cv::Mat3b picture = Graphic(family, 25);
    EXPECT_EQ(Judge(picture, Edited(picture, "smaller")), (Verdict{Likeness::kCopy, kSmaller}))
        << family;
  }
  const cv::Mat3b page = Graphic("page", 0);
  EXPECT_EQ(Judge(page, Edited(page, "turned")), (Verdict{Likeness::kEdit, kTurned}));
}

TEST(Verify, WaitsForTheOriginalsOfPagesButNotOfPhotos) {
  const auto offline = [](const cv::Mat3b& pixels) {
    ComparedPicture picture = Compared(pixels);
    picture.read_original = [] { return cv::Mat3b(); };
    return picture;
  };
  EXPECT_EQ(Judge(offline(Graphic("form", 0)), offline(Graphic("form", 0))), std::nullopt);
  const cv::Mat3b photo = PhotoLikePicture(2);
  EXPECT_EQ(Judge(offline(photo), offline(Edited(photo, "half"))),
            (Verdict{Likeness::kEdit, kCropped}));
}

TEST(Verify, SeesChangedWordsOnAndBesideAPhoto) {
  const cv::Mat3b wallpaper = PhotoLikePicture(3, {1600, 900});
  EXPECT_EQ(Judge(WithWords(wallpaper, "10:41", {1500, 30}, 0.6, 255),
                  WithWords(wallpaper, "10:42", {1500, 30}, 0.6, 255)),
            Verdict{});
  EXPECT_EQ(Judge(WithWords(wallpaper, "Good morning", {300, 700}, 4, 255),
                  WithWords(wallpaper, "Until Tuesday", {300, 700}, 4, 255)),
            Verdict{});

  cv::Mat3b chat(1000, 600, cv::Vec3b::all(250));
  PhotoLikePicture(4, {560, 420}).copyTo(chat(cv::Rect(20, 20, 560, 420)));
  EXPECT_EQ(Judge(chat, WithWords(chat, "See you at eight", {30, 600}, 1, 0)), Verdict{});
}

TEST(Verify, CallsFramesABurstOnlyWhenTimeAndSceneAgree) {
  const cv::Mat3b scene = PhotoLikePicture(5, {700, 520});
  const auto frame = [&](int step) {
    cv::Mat3b pixels = scene(cv::Rect(12 * step, 5 * step, 640, 480)).clone();
    PhotoLikePicture(6, {120, 200}).copyTo(pixels(cv::Rect(150 + 70 * step, 200, 120, 200)));
    return pixels;
  };
  const Verdict burst{Likeness::kBurst};
  EXPECT_EQ(Judge(Compared(frame(0), 10), Compared(frame(1), 10)), burst);
  EXPECT_EQ(Judge(Compared(frame(0), 10), Compared(frame(0), 11)), burst);
  EXPECT_EQ(Judge(Compared(frame(0), 10), Compared(frame(1), 60)), Verdict{});
  EXPECT_EQ(Judge(frame(0), frame(1)), Verdict{});
  EXPECT_EQ(Verify(Compared(frame(0), 10), Compared(PhotoLikePicture(7), 10), PixelMap::eye()),
            Verdict{});
  EXPECT_EQ(Judge(Compared(Graphic("scan", 0), 10), Compared(Graphic("scan", 5), 10)), Verdict{});
}

TEST(Verify, KeepsApartScreensOfOneProgramThatShowDifferentPhotos) {
  cv::RNG random = test::SeededRandom(1);
  const cv::Mat3b screen = test::Screenshot({1440, 900}, random);
  const auto showing = [&](int seed, cv::Point at) {
    cv::Mat3b pixels = screen.clone();
    PhotoLikePicture(seed).copyTo(pixels(cv::Rect(at, cv::Size(640, 480))));
    return Compared(pixels, 10);
  };
  for (const cv::Point at : {cv::Point(780, 400), cv::Point(760, 100)}) {
    EXPECT_EQ(Verify(showing(1, {780, 400}), showing(2, at), PixelMap::eye()), Verdict{});
  }
}

TEST(Verify, SurvivesTinyAndBlankPictures) {
  for (const cv::Size size :
       {cv::Size(1, 1), cv::Size(256, 2), cv::Size(13, 13), cv::Size(64, 64)}) {
    const cv::Mat3b blank(size, cv::Vec3b::all(90));
    EXPECT_EQ(Judge(blank, blank), Verdict{});
  }
}

TEST(Differences, HaveNamesAndOpposites) {
  EXPECT_THAT(NamesOf(kCropped | kRecoloured), testing::ElementsAre("cropped", "recoloured"));
  EXPECT_EQ(Reversed(kCropped | kLarger | kMarked | kTurned),
            kUncropped | kSmaller | kUnmarked | kTurned);
}

}  // namespace
}  // namespace akin
