#include "app/decoder/profile.h"

#include <array>
#include <map>
#include <memory>

namespace akin::decoder {
namespace {

using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;

// Making a transform takes longer than using it, and a library has few profiles.
cmsHTRANSFORM TransformToSrgb(const std::string& icc, cmsUInt32Number format) {
  constexpr std::size_t kMostKept = 8;
  static std::map<std::pair<cmsUInt32Number, std::string>, std::shared_ptr<void>> kept;
  if (kept.size() > kMostKept) kept.clear();
  const auto [entry, is_new] = kept.try_emplace({format, icc});
  if (!is_new) return entry->second.get();
  const Profile source(cmsOpenProfileFromMem(icc.data(), icc.size()), cmsCloseProfile);
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  cmsHTRANSFORM transform = source ? cmsCreateTransform(source.get(), format, srgb.get(),
                                                        TYPE_RGB_8, INTENT_RELATIVE_COLORIMETRIC, 0)
                                   : nullptr;
  if (transform != nullptr) entry->second.reset(transform, cmsDeleteTransform);
  return transform;
}

}  // namespace

std::string RgbProfile(const cmsCIExyY& white, const cmsCIExyYTRIPLE& primaries,
                       cmsToneCurve* curve) {
  const std::array<cmsToneCurve*, 3> curves = {curve, curve, curve};
  const Profile profile(cmsCreateRGBProfile(&white, &primaries, curves.data()), cmsCloseProfile);
  cmsFreeToneCurve(curve);
  cmsUInt32Number size = 0;
  if (!profile || cmsSaveProfileToMem(profile.get(), nullptr, &size) == 0) return {};
  std::string bytes(size, '\0');
  cmsSaveProfileToMem(profile.get(), bytes.data(), &size);
  return bytes;
}

const std::string& AdobeRgbProfile() {
  static const std::string profile =
      RgbProfile({0.3127, 0.3290, 1}, {{0.64, 0.33, 1}, {0.21, 0.71, 1}, {0.15, 0.06, 1}},
                 cmsBuildGamma(nullptr, 563.0 / 256));
  return profile;
}

std::optional<std::vector<std::uint8_t>> ApplyProfile(const std::string& icc,
                                                      std::span<const std::uint8_t> samples,
                                                      int bands, int bytes_per_sample) {
  if (icc.empty()) return std::nullopt;
  const int space = bands == 1 ? PT_GRAY : bands == 3 ? PT_RGB : PT_CMYK;
  cmsHTRANSFORM transform =
      TransformToSrgb(icc, COLORSPACE_SH(space) | CHANNELS_SH(bands) | BYTES_SH(bytes_per_sample));
  if (transform == nullptr) return std::nullopt;
  const std::size_t count = samples.size() / bands / bytes_per_sample;
  std::vector<std::uint8_t> pixels(3 * count);
  cmsDoTransform(transform, samples.data(), pixels.data(), count);
  return pixels;
}

}  // namespace akin::decoder
