#include <fmt/core.h>
#include <jxl/decode.h>

#include <algorithm>
#include <cmath>

#include "app/decoder/boxes.h"
#include "app/decoder/colour.h"
#include "app/decoder/formats.h"
#include "app/decoder/heif.h"
#include "app/decoder/load.h"
#include "app/decoder/metadata/tags.h"
#include "app/decoder/tiff.h"
#include "app/decoder/transparency.h"

namespace akin::decoder {
namespace {

using vips::VImage;

VImage WithoutSelections(const VImage& image, const TiffLayout& layout) {
  const int colours = image.bands() - layout.extra_bands;
  if (layout.extra_bands == 0 || colours < 1) return image;
  const VImage colour = image.extract_band(0, VImage::option()->set("n", colours));
  return layout.alpha >= 0 ? colour.bandjoin(image[colours + layout.alpha]) : colour;
}

// Keeps the alpha band.
VImage LayOnWhite(const VImage& image) {
  const double full = image.format() == VIPS_FORMAT_USHORT ? 65535 : 255;
  const double white = image.interpretation() == VIPS_INTERPRETATION_CMYK ? 0 : full;
  return image
      .flatten(VImage::option()->set("background", std::vector{white})->set("max_alpha", full))
      .bandjoin(image[image.bands() - 1]);
}

std::string EmbeddedProfile(const VImage& image) {
  if (image.get_typeof(VIPS_META_ICC_NAME) == 0) return {};
  std::size_t size = 0;
  const auto* data = static_cast<const char*>(image.get_blob(VIPS_META_ICC_NAME, &size));
  return {data, size};
}

// Decodes, shrinks and converts to sRGB. `held` is the bytes that its loader needs.
Picture Render(VImage image, const std::string& profile, bool floats_have_profile,
               std::int64_t held, const Task& task) {
  Picture picture{.full = {image.width(), image.height()},
                  .orientation = vips_image_get_orientation(image.get_image())};
  const int shrink = task.Shrink(picture.full);
  image = ToUsualDepth(image, floats_have_profile && !profile.empty());
  const bool has_alpha = image.has_alpha();
  const auto with_alpha =
      static_cast<std::int64_t>(VIPS_IMAGE_SIZEOF_IMAGE(image.get_image()) / shrink / shrink);
  task.Admit(picture.full, held + (has_alpha ? with_alpha : 0), shrink);

  if (has_alpha) image = LayOnWhite(image);
  if (shrink > 1) {
    image = image.shrinkv(std::min(shrink, picture.full.height))
                .shrinkh(std::min(shrink, picture.full.width));
  }
  picture.size = {image.width(), image.height()};
  if (!has_alpha) {
    picture.pixels = ToSrgb(image, profile);
    return picture;
  }
  image = image.copy_memory();
  const int colours = image.bands() - 1;
  picture.pixels = ToSrgb(image.extract_band(0, VImage::option()->set("n", colours)), profile);
  const VImage alpha =
      image[colours].cast(VIPS_FORMAT_UCHAR, VImage::option()->set("shift", true)).copy_memory();
  ShowWhiteArtwork(picture,
                   {static_cast<const std::uint8_t*>(alpha.data()), picture.pixels.size() / 3});
  return picture;
}

Picture RenderAsLoaded(const VImage& image, const Input& input, Format format, const Task& task) {
  return Render(image, EmbeddedProfile(image), format == Format::kTiff,
                WorkingBytes(image, format, input.Size()), task);
}

// The standard deviation of the most varied band, in grey levels.
double Contrast(const Picture& picture) {
  const auto count = static_cast<double>(picture.size.Pixels());
  double most = 0;
  for (std::size_t band = 0; band < 3; ++band) {
    double sum = 0;
    double squares = 0;
    for (std::size_t i = band; i < picture.pixels.size(); i += 3) {
      sum += picture.pixels[i];
      squares += picture.pixels[i] * picture.pixels[i];
    }
    most = std::max(most, squares / count - std::pow(sum / count, 2));
  }
  return std::sqrt(most);
}

// The first frame, unless it is faint and a later one shows much more, as after a fade-in.
Picture DecodeTellingFrame(const Input& input, Format format, const Task& task) {
  constexpr double kFaint = 24;
  constexpr double kMuchMore = 1.5;
  constexpr int kFramesTried = 5;
  constexpr std::int64_t kMostPixels = 100'000'000;  // To reach a frame, all before it are decoded.
  const VImage first = Load(input, format, task);
  Picture best = RenderAsLoaded(first, input, format, task);
  const std::int64_t last = std::min<std::int64_t>(FrameCount(first, input, format) - 1,
                                                   kMostPixels / best.full.Pixels());
  if (last <= 0 || Contrast(best) >= kFaint) return best;
  // Frames are composed in memory, as up to three RGBA pictures.
  task.Admit(best.full, 12 * best.full.Pixels(), task.Shrink(best.full));
  double to_beat = kMuchMore * Contrast(best);
  const std::int64_t tries = std::min<std::int64_t>(kFramesTried, last);
  try {
    for (std::int64_t i = 1; i <= tries; ++i) {
      const VImage frame = Load(input, format, task, static_cast<int>(i * last / tries));
      Picture picture = RenderAsLoaded(frame, input, format, task);
      if (Contrast(picture) <= to_beat) continue;
      to_beat = Contrast(picture);
      best = std::move(picture);
    }
  } catch (const vips::VError&) {
    vips_error_clear();  // A damaged later frame does not spoil the earlier ones.
  }
  return best;
}

Picture DecodeHeif(const Input& input, const Exiv2::ExifData& exif, const Task& task) {
  const HeifFile file(input);
  VImage image = Load(input, Format::kHeif, task);
  const Size full = {image.width(), image.height()};
  std::string profile = EmbeddedProfile(image);
  if (profile.empty()) profile = file.ProfileFromColourCodes();
  image = PreferHeifPreview(image, input, task);
  Picture picture =
      Render(image, profile, false, WorkingBytes(image, Format::kHeif, input.Size()), task);
  picture.full = full;
  // A converter that turned the pixels and kept the EXIF leaves its width as the height.
  const bool turned =
      file.StatesOrientation() ||
      (full.width != full.height && TagNumber(exif, "Exif.Photo.PixelXDimension") == full.height);
  picture.orientation = turned ? 1 : Orientation(exif);
  return picture;
}

Picture DecodeTiff(const Input& input, const Task& task) {
  const TiffLayout layout = ReadTiffLayout(input);
  if (layout.luma_and_chroma)
    return RenderAsLoaded(LoadTiffAsRgb(input, task), input, Format::kTiff, task);
  const VImage image = Load(input, Format::kTiff, task);
  return Render(WithoutSelections(image, layout), EmbeddedProfile(image), true,
                WorkingBytes(image, Format::kTiff, input.Size()), task);
}

Picture DecodeOrThrow(const Input& input, Format format, const Exiv2::ExifData& exif,
                      const Task& task) {
  if (format == Format::kHeif) return DecodeHeif(input, exif, task);
  if (format == Format::kTiff) return DecodeTiff(input, task);
  Picture picture = DecodeTellingFrame(input, format, task);
  // JPEG XL has an orientation of its own, which overrides EXIF's.
  if (format != Format::kJpegXl && picture.orientation == 1)
    picture.orientation = Orientation(exif);
  return picture;
}

// These two formats are still growing, and their older libraries refuse sound files.
Failure Refusal(const Input& input, Format format, const vips::VError& error) {
  if (format != Format::kHeif && format != Format::kJpegXl) return Damaged(error.what());
  const bool boxed = input.Bytes().starts_with('\0');
  if (boxed && std::ranges::any_of(Boxes(input.Bytes()), &Box::cut_short)) {
    return Damaged("it is cut short");
  }
  const std::uint32_t jxl = JxlDecoderVersion();
  if (format == Format::kJpegXl && jxl >= 11'000) return Damaged(error.what());
  const bool heif = format == Format::kHeif;
  return {protocol::Status::kBadFile,
          fmt::format("This system's {} cannot read it. If other programs open it, that library is "
                      "too old: install {}, then retry the skipped files.",
                      heif ? fmt::format("libheif {}", heif_get_version())
                           : fmt::format("libjxl 0.{}", jxl / 1000),
                      heif ? "libheif 1.20 or later with its libde265 and dav1d plugins"
                           : "libjxl 0.11 or later")};
}

}  // namespace

Picture DecodeWithVips(const Input& input, Format format, const Exiv2::ExifData& exif,
                       const Task& task) {
  StartVips();
  try {
    return DecodeOrThrow(input, format, exif, task);
  } catch (const vips::VError& error) {
    throw Refusal(input, format, error);
  }
}

Picture DecodeTiffPreview(std::string_view tiff, const Task& task) {
  StartVips();
  const VImage image = LoadTiffFromMemory(tiff);
  return Render(image, {}, false, WorkingBytes(image, Format::kTiff, std::ssize(tiff)), task);
}

}  // namespace akin::decoder
