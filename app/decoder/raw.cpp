#include <libraw/libraw.h>

#include <array>
#include <cmath>
#include <ctime>
#include <functional>
#include <utility>

#include "app/decoder/formats.h"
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

Picture FromPreview(LibRaw& raw, const Task& task) {
  Check(raw.unpack_thumb());
  const Image preview(raw.dcraw_make_mem_thumb(), LibRaw::dcraw_clear_mem);
  if (!preview || preview->type != LIBRAW_IMAGE_JPEG) return FromBitmap(preview);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
      fmemopen(preview->data, preview->data_size, "rb"), std::fclose);
  // A DNG converter copies the camera's setting, but renders a preview of its own.
  const bool adobe_rgb = raw.imgdata.color.ExifColorSpace == LIBRAW_COLORSPACE_AdobeRGB &&
                         raw.imgdata.idata.dng_version == 0;
  return DecodeJpeg(stream.get(), task, adobe_rgb);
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
  Check(raw.dcraw_process());
  return FromBitmap(Image(raw.dcraw_make_mem_image(), LibRaw::dcraw_clear_mem));
}

std::optional<Picture> UnlessBad(const std::function<Picture()>& decode) {
  try {
    return decode();
  } catch (const Failure& failure) {
    if (failure.status != protocol::Status::kBadFile) throw;
    return std::nullopt;
  }
}

// A preview that is smaller than a thumbnail, and then often has black bars, is the last resort.
Picture PreviewOrDeveloped(LibRaw& raw, SharedStream& stream, Size full, const Task& task) {
  constexpr int kLeastSide = 256;
  const auto develop = [&] { return Develop(raw, stream, full, task); };
  std::optional<Picture> preview = UnlessBad([&] { return FromPreview(raw, task); });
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

}  // namespace

std::optional<Picture> DecodeRaw(const Input& input, const Task& task) {
  SharedStream stream(input);
  const auto raw = std::make_unique<LibRaw>();
  const int status = raw->open_datastream(&stream);
  if (status == LIBRAW_FILE_UNSUPPORTED || input.Size() == 0) return std::nullopt;
  // LibRaw also opens some ordinary TIFF files that name a camera. They have no colour filter.
  const bool is_raw =
      HasRawExtension(input.Path()) ||
      (status == LIBRAW_SUCCESS &&
       (raw->imgdata.idata.dng_version != 0 || !HasExtension(input.Path(), {"tif", "tiff"})) &&
       raw->imgdata.idata.filters != 0);
  if (!is_raw) return std::nullopt;
  Check(status);

  Size full = FullSize(raw->imgdata.sizes);
  constexpr std::array<int, 8> kOrientationOfFlip = {1, 2, 4, 3, 5, 8, 6, 7};
  int orientation = kOrientationOfFlip[raw->imgdata.sizes.flip & 7];
  const std::time_t taken = raw->imgdata.other.timestamp;
  Picture picture = PreviewOrDeveloped(*raw, stream, full, task);
  if (const Size turned = {full.height, full.width};
      orientation > 4 && !HaveOneShape(full, picture.full) && HaveOneShape(turned, picture.full)) {
    full = turned;  // Some programs store the preview upright.
    orientation = 1;
  }
  picture.full = CropToShape(full, picture.full);
  picture.orientation = orientation;
  if (std::tm local{}; taken > 0 && localtime_r(&taken, &local) != nullptr) {
    picture.taken = timegm(&local);
  }
  return picture;
}

}  // namespace akin::decoder
