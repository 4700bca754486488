#include "app/decoder/tiff_tags.h"

#include <tiffio.h>

#include <memory>

#include "app/decoder/exif.h"

namespace akin::decoder {

TiffTags ReadTiffTags(const Input& input) {
  // Not mapped, since a drive that fails would then crash the decoder.
  const std::unique_ptr<TIFF, decltype(&TIFFClose)> tiff(TIFFOpen(input.Path().c_str(), "rm"),
                                                         TIFFClose);
  TiffTags tags;
  if (!tiff) return tags;
  std::uint16_t count = 0;
  const std::uint16_t* kinds = nullptr;
  TIFFGetField(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
  tags.extra_bands = count;
  for (int band = 0; band < count && tags.alpha < 0; ++band) {
    if (kinds[band] != EXTRASAMPLE_UNSPECIFIED) tags.alpha = band;
  }
  std::uint16_t photometric = 0;
  std::uint16_t compression = 0;
  TIFFGetField(tiff.get(), TIFFTAG_PHOTOMETRIC, &photometric);
  TIFFGetField(tiff.get(), TIFFTAG_COMPRESSION, &compression);
  tags.ycbcr = photometric == PHOTOMETRIC_YCBCR && compression != COMPRESSION_JPEG &&
               compression != COMPRESSION_OJPEG;
  toff_t exif = 0;
  const char* taken = nullptr;
  if (TIFFGetField(tiff.get(), TIFFTAG_EXIFIFD, &exif) != 0 &&
      TIFFReadEXIFDirectory(tiff.get(), exif) != 0 &&
      (TIFFGetField(tiff.get(), EXIFTAG_DATETIMEORIGINAL, &taken) != 0 ||
       TIFFGetField(tiff.get(), EXIFTAG_DATETIMEDIGITIZED, &taken) != 0)) {
    tags.taken = ParseExifTime(taken);
  }
  return tags;
}

}  // namespace akin::decoder
