// For agreement.py: reads {"pictures": [PATH], "texts": [TEXT]}, and prints what Akin makes of
// them.

#include <iostream>
#include <nlohmann/json.hpp>

#include "core/features/description.h"
#include "core/image/decoder.h"
#include "core/models/embedding.h"
#include "core/models/model.h"

int main() try {
  for (const akin::ModelInfo* model : akin::kModels) akin::CheckModel(*model);
  const nlohmann::json request = nlohmann::json::parse(std::cin);
  nlohmann::json answer;
  akin::Decoder decoder;
  for (const nlohmann::json& file : request.at("pictures")) {
    akin::Description picture = akin::Describe(decoder.Thumbnail(file.get<std::string>()));
    answer["thumbnails"].push_back(picture.thumbnail);
    for (const akin::FamilyIndex family : akin::LearnedFamilies()) {
      akin::AddLearned(picture, family);
      picture.values[family].resize(akin::LearnedSize(family));
      answer[akin::Families()[family].key].push_back(picture.values[family]);
    }
  }
  for (const nlohmann::json& text : request.at("texts")) {
    answer["texts"].push_back(akin::EmbedWords(text.get<std::string>()));
  }
  std::cout << answer << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
