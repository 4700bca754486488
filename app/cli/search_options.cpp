#include "app/cli/search_options.h"

#include <fmt/format.h>

#include <cmath>

#include "core/features/extractor.h"

namespace akin::cli {

void SetWeight(Weighting& weighting, const std::string& feature, float weight) {
  std::vector<std::string_view> keys;
  for (const Extractor& family : Extractors()) {
    if (family.IsSearched()) keys.push_back(family.key);
  }
  if (std::ranges::find(keys, feature) == keys.end()) {
    throw Error(
        fmt::format("\"{}\" is no feature. The features are {}.", feature, fmt::join(keys, ", ")));
  }
  if (!std::isfinite(weight) || weight < 0) {
    throw Error(fmt::format("The weight of {} must be 0 or more.", feature));
  }
  weighting.mode = Weighting::Mode::kCustom;
  weighting.custom[feature] = weight;
}

void AddWeightOptions(CLI::App& command, Weighting& weighting) {
  const auto set_weights = [&weighting](const std::vector<std::string>& entries) {
    for (const std::string& entry : entries) {
      const std::size_t equals = entry.find('=');
      float weight = 0;
      if (equals == std::string::npos ||
          !CLI::detail::lexical_cast(entry.substr(equals + 1), weight)) {
        throw CLI::ValidationError("--weight", "write it as FEATURE=NUMBER, not " + entry);
      }
      try {
        SetWeight(weighting, entry.substr(0, equals), weight);
      } catch (const Error& error) {
        throw CLI::ValidationError("--weight", error.what());
      }
    }
  };
  CLI::Option* own = command.add_option_function<std::vector<std::string>>(
      "--weight", set_weights, "Start a feature from this weight; 0 removes it. See `recommend`");
  own->type_name("FEATURE=W")->allow_extra_args(false);
  command
      .add_flag_callback(
          "--recommended-only",
          [&weighting] { weighting.mode = Weighting::Mode::kRecommendedOnly; },
          "Use only the recommended features, which is quicker")
      ->excludes(own);
}

}  // namespace akin::cli
