#include <libraw/libraw.h>

#include <array>
#include <ctime>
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

Picture FromBitmap(const Image& image) {
  if (!image || image->bits != 8) throw Damaged("its pixels are of an unknown kind");
  Picture picture{.size = {image->width, image->height}};
  picture.pixels.resize(3 * picture.size.Pixels());
  const std::uint8_t* data = image->data;
  for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
    picture.pixels[i] = data[image->colors == 3 ? i : i / 3 * image->colors];
  }
  return picture;
}

std::optional<Picture> FromPreview(LibRaw& raw, const Task& task) {
  if (raw.unpack_thumb() != LIBRAW_SUCCESS) return std::nullopt;
  const Image preview(raw.dcraw_make_mem_thumb(), LibRaw::dcraw_clear_mem);
  if (!preview) return std::nullopt;
  if (preview->type != LIBRAW_IMAGE_JPEG) return FromBitmap(preview);
  const std::unique_ptr<std::FILE, int (*)(std::FILE*)> stream(
      fmemopen(preview->data, preview->data_size, "rb"), std::fclose);
  return DecodeJpeg(stream.get(), task);
}

Picture Develop(LibRaw& raw, Size full, const Task& task) {
  const bool half = task.Shrink(full) >= 2;
  task.Admit(full, full.Pixels() * (half ? 12 : 24), half ? 2 : 1);
  raw.imgdata.params.half_size = half ? 1 : 0;
  raw.imgdata.params.use_camera_wb = 1;
  raw.imgdata.params.user_flip = 0;
  Check(raw.unpack());
  Check(raw.dcraw_process());
  return FromBitmap(Image(raw.dcraw_make_mem_image(), LibRaw::dcraw_clear_mem));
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

  const Size full = FullSize(raw->imgdata.sizes);
  const int flip = raw->imgdata.sizes.flip;
  const std::time_t taken = raw->imgdata.other.timestamp;
  std::optional<Picture> picture = FromPreview(*raw, task);
  if (!picture) picture = Develop(*raw, full, task);
  picture->full = full;
  constexpr std::array<int, 8> kOrientationOfFlip = {1, 2, 4, 3, 5, 8, 6, 7};
  picture->orientation = kOrientationOfFlip[flip & 7];
  if (std::tm local{}; taken > 0 && localtime_r(&taken, &local) != nullptr) {
    picture->taken = timegm(&local);
  }
  return picture;
}

}  // namespace akin::decoder
