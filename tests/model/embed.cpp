// For agreement.py: reads {"pictures": [PATH], "texts": [TEXT]}, and prints what Akin makes of
// them.

#include <iostream>
#include <nlohmann/json.hpp>

#include "core/features/description.h"
#include "core/image/decoder.h"
#include "core/models/installation.h"

namespace {

std::vector<float> AsList(const akin::RowVector& values) { return {values.begin(), values.end()}; }

}  // namespace

int main() try {
  for (const akin::ModelInfo* model : akin::Models()) akin::CheckModel(*model);
  const nlohmann::json request = nlohmann::json::parse(std::cin);
  nlohmann::json answer;
  akin::Decoder decoder;
  for (const nlohmann::json& file : request.at("pictures")) {
    akin::Description picture(decoder.Thumbnail(file.get<std::string>()));
    answer["thumbnails"].push_back(picture.Thumbnail());
    for (const akin::ModelInfo* model : akin::Models()) {
      answer[model->family].push_back(AsList(picture.Features(model->Family())->global));
    }
  }
  const akin::Extractor& words = akin::Extractors()[akin::ModelForWords().Family()];
  for (const nlohmann::json& text : request.at("texts")) {
    answer["texts"].push_back(AsList(words.embed_text(text.get<std::string>())));
  }
  std::cout << answer << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
