#include <fmt/core.h>

#include <memory>
#include <nlohmann/json.hpp>

#include "app/cli/command.h"
#include "core/index/collection_recommendation.h"
#include "core/index/recommendation_json.h"

namespace akin::cli {
namespace {

struct RecommendArguments {
  std::string source = "folders";
  std::optional<std::string> csv;
  bool use = false;
};

void PrintRecommendation(const Recommendation& recommendation) {
  fmt::print("{:18} {:16}   MI  ICR PPMC Vote Weight\n", "Feature", "Name");
  for (const FamilyRating& entry : recommendation.families) {
    const Extractor& family = Extractors()[entry.family];
    fmt::print("{:18} {:16} {:.2f} {:.2f} {:.2f} {:.2f}  {:.3f}{}\n", family.key, family.label,
               entry.mutual_information, entry.inner_cluster_relation, entry.class_correlation,
               entry.vote, entry.weight, entry.recommended ? "  recommended" : "");
  }
  fmt::print("\n{}\n", recommendation.basis);
}

void RecommendFeatures(const RecommendArguments& arguments, const Context& context) {
  Collection collection(context.collection);
  const Labels labels = arguments.csv
                            ? ReadLabels(collection, LabelSource::kCsv, *arguments.csv)
                            : ReadLabels(collection, FindLabelSource(arguments.source).value());
  const Recommendation recommendation = arguments.use
                                            ? AdoptLabels(collection, labels, context.job)
                                            : RecommendFromLabels(collection, labels, context.job);
  if (context.json) return PrintJson(RecommendationToJson(recommendation));
  PrintRecommendation(recommendation);
  fmt::print("{}\n", arguments.use ? "Searches now start from these weights."
                                   : "Nothing was changed. With --use, searches start from this.");
}

void SetUpRecommend(CLI::App& command, const Context& context) {
  const auto arguments = std::make_shared<RecommendArguments>();
  CLI::Option* source =
      command
          .add_option("--from", arguments->source,
                      "Take classes from parent folders, past searches or keywords, or go without")
          ->check(CLI::IsMember({"folders", "searches", "keywords", "none"}))
          ->capture_default_str();
  command.add_option("--labels", arguments->csv, "Take classes from a CSV file of path and label")
      ->type_name("FILE")
      ->excludes(source);
  command.add_flag("--use", arguments->use, "Start searches from this recommendation from now on");
  command.callback([arguments, &context] { RecommendFeatures(*arguments, context); });
}

const Command kRecommendCommand("recommend", "Rank and weigh the features for this collection",
                                SetUpRecommend);

}  // namespace
}  // namespace akin::cli
