#include "core/features/extractor.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/features/description.h"

namespace akin {
namespace {

std::vector<Extractor>& Registry() {
  static std::vector<Extractor> extractors;
  return extractors;
}

}  // namespace

ExtractorRegistration::ExtractorRegistration(Extractor (*make)()) noexcept {
  RegisterExtractor(make());
}

void RegisterExtractor(Extractor extractor) {
  std::vector<Extractor>& all = Registry();
  std::erase_if(all, [&](const Extractor& other) { return other.key == extractor.key; });
  CV_Assert(all.size() < FamilySet().size());
  const auto place = std::ranges::lower_bound(all, extractor.key, {}, &Extractor::key);
  all.insert(place, std::move(extractor));
}

std::span<const Extractor> Extractors() { return Registry(); }

std::optional<FamilyIndex> FindFamily(std::string_view key) {
  const auto found = std::ranges::lower_bound(Registry(), key, {}, &Extractor::key);
  if (found == Registry().end() || found->key != key) return std::nullopt;
  return found - Registry().begin();
}

FamilySet FamiliesWhere(const std::function<bool(const Extractor&)>& holds) {
  FamilySet families;
  for (FamilyIndex family = 0; family < Extractors().size(); ++family) {
    families[family] = holds(Extractors()[family]);
  }
  return families;
}

std::vector<FamilyIndex> MembersOf(FamilySet families) {
  std::vector<FamilyIndex> members;
  for (FamilyIndex family = 0; family < families.size(); ++family) {
    if (families[family]) members.push_back(family);
  }
  return members;
}

std::string RecipeOf(FamilyIndex family) {
  const Extractor& extractor = Extractors()[family];
  std::string recipe = fmt::format("{}:{}", extractor.key, extractor.version);
  for (const std::string_view key : extractor.depends_on) {
    recipe += fmt::format("({})", RecipeOf(FindFamily(key).value()));
  }
  return recipe;
}

std::function<FeatureSet(ExtractorInput&)> FromCanvas(
    std::function<std::vector<float>(Canvas&)> describe) {
  return [describe = std::move(describe)](ExtractorInput& input) {
    return FeatureSet{.global = AsRow(describe(input.Working()))};
  };
}

}  // namespace akin
