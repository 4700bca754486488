#include <fmt/chrono.h>
#include <libraw/libraw.h>

#include <array>
#include <cmath>
#include <ctime>
#include <functional>
#include <utility>

#include "app/decoder/formats.h"
#include "app/decoder/metadata/tags.h"
#include "core/image/extensions.h"

namespace akin::decoder {
namespace {

using Image = std::unique_ptr<libraw_processed_image_t, decltype(&LibRaw::dcraw_clear_mem)>;

// LibRaw takes a failed read for the end of the file, and Input must learn of it.
class SharedStream : public LibRaw_bigfile_datastream {
 public:
  explicit SharedStream(const Input& input)
      : LibRaw_bigfile_datastream(input.Path().c_str()), own_(std::exchange(f, input.Stream())) {}
  ~SharedStream() override { f = own_; }

 private:
  std::FILE* own_;
};

void Check(int status) {
  if (status > 0 || status == LIBRAW_IO_ERROR) throw Damaged("it is cut short");
  if (status != LIBRAW_SUCCESS) throw Damaged(libraw_strerror(status));
}

// LibRaw says that every preview has three colours, so they are counted from the bytes.
Picture FromBitmap(const Image& image) {
  const Size size = image ? Size{image->width, image->height} : Size();
  const std::int64_t bands = size.Pixels() > 0 ? image->data_size / size.Pixels() : 0;
  if (bands == 0 || image->bits != 8) throw Damaged("its pixels are of an unknown kind");
  Picture picture{.full = size, .size = size};
  picture.pixels.resize(3 * size.Pixels());
  const std::uint8_t* data = image->data;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    picture.pixels[i] = data[bands >= 3 ? i : i / 3];
  }
  return picture;
}

// A DNG converter copies the camera's setting, but renders a preview of its own.
bool PreviewIsAdobeRgb(const Exiv2::ExifData& exif) {
  return SaysAdobeRgb(exif) && FindTag(exif, "Exif.Image.DNGVersion") == nullptr;
}

Picture FromPreview(LibRaw& raw, const Input& input, const Task& task) {
  Check(raw.unpack_thumb());
  const Image preview(raw.dcraw_make_mem_thumb(), LibRaw::dcraw_clear_mem);
  if (!preview || preview->type != LIBRAW_IMAGE_JPEG) {
    // LibRaw makes up the pixels that lie past the end of the file.
    const std::int64_t start = raw.get_internal_data_pointer()->internal_data.toffset;
    if (preview && start + preview->data_size > input.Size()) throw Damaged("it is cut short");
    return FromBitmap(preview);
  }
  const std::string_view jpeg(reinterpret_cast<const char*>(preview->data), preview->data_size);
  const bool adobe_rgb = raw.imgdata.color.ExifColorSpace == LIBRAW_COLORSPACE_AdobeRGB &&
                         raw.imgdata.idata.dng_version == 0;
  return DecodeJpeg(jpeg, adobe_rgb || SaysAdobeRgb(ReadJpegExif(jpeg)), task);
}

Picture Develop(LibRaw& raw, SharedStream& stream, Size full, const Task& task) {
  const bool half = task.Shrink(full) >= 2;
  task.Admit(full, full.Pixels() * (half ? 12 : 24), half ? 2 : 1);
  stream.seek(0, SEEK_SET);
  Check(raw.open_datastream(&stream));  // A preview that fails makes LibRaw forget the file.
  raw.imgdata.params.half_size = half ? 1 : 0;
  raw.imgdata.params.use_camera_wb = 1;
  raw.imgdata.params.user_flip = 0;
  Check(raw.unpack());
  if (raw.error_count() > 0 && stream.eof() != 0) throw Damaged("it is cut short");
  Check(raw.dcraw_process());
  return FromBitmap(Image(raw.dcraw_make_mem_image(), LibRaw::dcraw_clear_mem));
}

std::optional<Picture> UnlessBad(const std::function<Picture()>& decode) {
  try {
    return decode();
  } catch (const Failure& failure) {
    if (failure.status != protocol::Status::kBadFile) throw;
    return std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;
  }
}

std::optional<Picture> Decoded(const std::optional<RawPreview>& preview,
                               const Exiv2::ExifData& exif, const Task& task) {
  if (!preview) return std::nullopt;
  return UnlessBad([&] {
    return preview->bytes.starts_with("\xFF\xD8")
               ? DecodeJpeg(preview->bytes, PreviewIsAdobeRgb(exif), task)
               : DecodeTiffPreview(preview->bytes, task);
  });
}

// The frame that the camera means, without the sensor's spare border, where the file states it.
Size FullSize(const libraw_image_sizes_t& sizes) {
#if LIBRAW_COMPILE_CHECK_VERSION_NOTLESS(0, 21)
  const libraw_raw_inset_crop_t& crop = sizes.raw_inset_crops[0];
#else
  const libraw_raw_inset_crop_t& crop = sizes.raw_inset_crop;
#endif
  const bool stated = crop.cwidth > 0 && crop.cheight > 0;
  return stated ? Size{crop.cwidth, crop.cheight} : Size{sizes.width, sizes.height};
}

// A preview that is smaller than a thumbnail, and then often has black bars, is the last resort.
Picture PreviewOrDeveloped(LibRaw& raw, SharedStream& stream, const Input& input,
                           const Exiv2::ExifData& exif, const Task& task) {
  constexpr int kLeastSide = 256;
  const Size full = FullSize(raw.imgdata.sizes);
  const auto develop = [&] { return Develop(raw, stream, full, task); };
  std::optional<Picture> preview = UnlessBad([&] { return FromPreview(raw, input, task); });
  if (!preview) preview = Decoded(LargestPreview(input), exif, task);
  if (!preview) return develop();
  if (std::max(preview->full.width, preview->full.height) >= kLeastSide) return std::move(*preview);
  return UnlessBad(develop).value_or(*preview);
}

bool HaveOneShape(Size a, Size b) {
  return std::abs(1.0 * a.width * b.height / a.height / b.width - 1) < 0.02;
}

// A camera that is set to 16:9 or to squares crops the preview, and keeps the whole sensor's data.
Size CropToShape(Size full, Size shape) {
  if (HaveOneShape(full, shape)) return full;
  const double scale = std::min(1.0 * full.width / shape.width, 1.0 * full.height / shape.height);
  return {static_cast<int>(std::lround(scale * shape.width)),
          static_cast<int>(std::lround(scale * shape.height))};
}

// Gives a preview or a developed picture the size and the orientation of the photo.
Picture AsPhoto(Picture picture, Size full, int orientation, const Exiv2::ExifData& exif) {
  if (const Size turned = {full.height, full.width};
      !HaveOneShape(full, picture.full) && HaveOneShape(turned, picture.full)) {
    full = turned;
    // Some programs store the preview upright. Where the file says that the photo has the sensor's
    // shape, that cannot be so, and the preview gets the quarter turn that makes it fit.
    orientation = TagNumber(exif, "Exif.Image.Orientation") <= 4 && orientation <= 4 ? 6 : 1;
  }
  picture.full = CropToShape(full, picture.full);
  picture.orientation = orientation;
  return picture;
}

// Its first directory holds the picture itself, in grey, RGB, a palette or ink.
bool IsPlainTiff(const Exiv2::ExifData& exif) {
  return TagNumber(exif, "Exif.Image.PhotometricInterpretation") <= 5 &&
         TagNumber(exif, "Exif.Image.NewSubfileType") != 1;
}

// For cameras and compressions that are newer than the system's LibRaw.
std::optional<Picture> WithoutLibRaw(const Input& input, const Exiv2::ExifData& exif,
                                     const Task& task) {
  const std::optional<RawPreview> preview = LargestPreview(input);
  std::optional<Picture> picture = Decoded(preview, exif, task);
  if (!preview || !picture) return std::nullopt;
  const Size full = preview->full.Pixels() > picture->full.Pixels() ? preview->full : picture->full;
  return AsPhoto(std::move(*picture), full, Orientation(exif), exif);
}

}  // namespace

std::optional<Picture> DecodeRaw(const Input& input, const Exiv2::ExifData& exif,
                                 const Task& task) {
  SharedStream stream(input);
  const auto raw = std::make_unique<LibRaw>();
  const int status = raw->open_datastream(&stream);
  const bool named_tiff = HasExtension(input.Path(), {"tif", "tiff"});
  if (status != LIBRAW_SUCCESS) {
    if (named_tiff) return std::nullopt;
    std::optional<Picture> picture =
        IsPlainTiff(exif) ? std::nullopt : WithoutLibRaw(input, exif, task);
    if (!picture && status != LIBRAW_FILE_UNSUPPORTED && HasRawExtension(input.Path()))
      Check(status);
    return picture;
  }
  // LibRaw also opens some ordinary TIFF files that name a camera. They have no colour filter.
  const libraw_iparams_t& camera = raw->imgdata.idata;
  if (!HasRawExtension(input.Path()) &&
      (camera.filters == 0 || (named_tiff && camera.dng_version == 0))) {
    return std::nullopt;
  }
  constexpr std::array<int, 8> kOrientationOfFlip = {1, 2, 4, 3, 5, 8, 6, 7};
  const Size full = FullSize(raw->imgdata.sizes);
  const int orientation = kOrientationOfFlip[raw->imgdata.sizes.flip & 7];
  return AsPhoto(PreviewOrDeveloped(*raw, stream, input, exif, task), full, orientation, exif);
}

BasicTags ReadBasicRawTags(const Input& input) {
  SharedStream stream(input);
  const auto raw = std::make_unique<LibRaw>();
  if (raw->open_datastream(&stream) != LIBRAW_SUCCESS) return {};
  BasicTags tags{.exif = {{"Exif.Image.Make", raw->imgdata.idata.make},
                          {"Exif.Image.Model", raw->imgdata.idata.model}}};
  if (const std::time_t taken = raw->imgdata.other.timestamp; taken > 0) {
    tags.exif["Exif.Photo.DateTimeOriginal"] =
        fmt::format("{:%Y:%m:%d %H:%M:%S}", fmt::localtime(taken));
  }
  return tags;
}

}  // namespace akin::decoder
