#include "core/store/keywords/taught_keywords.h"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/store/catalogue.h"
#include "core/store/filter/terms.h"
#include "core/store/keywords/edits.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/query.h"
#include "core/store/search_json.h"

namespace akin {
namespace {

// Of each kind. It leaves a search room for as many marks again.
constexpr std::size_t kMostDecisionsUsed = 500;

// Takes the collection's pictures out of the examples.
std::vector<PictureId> TakePictures(std::vector<Example>& examples) {
  std::vector<PictureId> pictures;
  for (const Example& example : examples) {
    if (example.picture) pictures.push_back(*example.picture);
  }
  std::erase_if(examples, [](const Example& example) { return example.picture.has_value(); });
  return pictures;
}

// Evenly spread. Returns whether some were left out.
bool AddSample(std::vector<Example>& examples, const std::vector<PictureId>& pictures) {
  const std::size_t count = std::min(pictures.size(), kMostDecisionsUsed);
  for (std::size_t i = 0; i < count; ++i) {
    examples.push_back({.picture = pictures[i * pictures.size() / count]});
  }
  return count < pictures.size();
}

}  // namespace

TagChange TeachKeyword(Collection& collection, std::string_view keyword,
                       const SearchRequest& search, bool can_use_words) {
  const std::string tidy = TidyKeyword(keyword);
  SearchRequest seed{.query = search.query,
                     .relevant = search.relevant,
                     .irrelevant = search.irrelevant,
                     .weighting = search.weighting};
  WriteTransaction transaction(collection);
  TagChange undo;
  for (std::vector<Example>* examples : {&seed.query, &seed.relevant, &seed.irrelevant}) {
    const Decision decision =
        examples == &seed.irrelevant ? Decision::kRejected : Decision::kConfirmed;
    std::ranges::move(Decide(collection, TakePictures(*examples), tidy, decision).keywords,
                      std::back_inserter(undo.keywords));
  }
  Execute(collection,
          "INSERT INTO taught_keywords (keyword, seed) VALUES (?1, ?2) "
          "ON CONFLICT DO UPDATE SET seed = ?2, suggested_at = 0 WHERE ?3",
          tidy, HistoryToJson({.history = {{seed}}}).dump(), !seed.query.empty());
  if (RequestForKeyword(collection, tidy, can_use_words).query.empty()) {
    throw Error(fmt::format(
        "There is nothing to learn \"{}\" from. Give a picture this keyword first, or install "
        "the model for words.",
        keyword));
  }
  transaction.Commit();
  return undo;
}

void ForgetTeaching(Collection& collection, const std::string& keyword) {
  WriteTransaction transaction(collection);
  Execute(collection, "DELETE FROM taught_keywords WHERE keyword = ?", keyword);
  Execute(collection, "DELETE FROM suggestions WHERE keyword = ?", keyword);
  NoteEdits(collection);
  transaction.Commit();
}

SearchRequest RequestForKeyword(const Collection& collection, const std::string& keyword,
                                bool can_use_words) {
  SearchRequest request;
  if (Query row(collection, "SELECT seed FROM taught_keywords WHERE keyword = ?", keyword);
      row.Next()) {
    request = HistoryFromJson(nlohmann::json::parse(row.View(0))).Request();
  }
  if (!can_use_words) {
    std::erase_if(request.query, [](const Example& example) { return !example.words.empty(); });
  }
  const std::string confirmed = TermText("keyword", keyword);
  const std::string rejected = TermText("rejected", keyword);
  const bool more_confirmed =
      AddSample(request.relevant, PicturesPassing(collection, {.where = confirmed}));
  const bool more_rejected = AddSample(
      request.irrelevant, PicturesPassing(collection, {.where = rejected + " -" + confirmed}));
  if (more_confirmed || more_rejected) request.filter.where = "-" + confirmed + " -" + rejected;
  if (request.query.empty() && !request.relevant.empty()) {
    request.query.push_back(request.relevant.back());
    request.relevant.pop_back();
  }
  if (request.query.empty() && can_use_words) {
    request.query.push_back({.words = std::string(LastLevel(keyword))});
  }
  return request;
}

std::vector<std::string> KeywordsToSuggestAnew(const Collection& collection) {
  std::vector<std::string> keywords;
  Query row(collection,
            "SELECT keyword FROM taught_keywords, state WHERE suggested_at != revision");
  while (row.Next()) keywords.push_back(row.Text(0));
  return keywords;
}

void StoreSuggestions(Collection& collection, const std::string& keyword,
                      std::span<const PictureId> pictures, std::int64_t revision) {
  WriteTransaction transaction(collection);
  Execute(collection, "DELETE FROM suggestions WHERE keyword = ?", keyword);
  // The user may have decided on a picture, or stopped teaching, during the search.
  Query add(collection,
            "INSERT OR IGNORE INTO suggestions SELECT id, keyword FROM pictures, taught_keywords "
            "WHERE id = ?1 AND keyword = ?2 AND NOT EXISTS "
            "(SELECT 1 FROM keyword_edits WHERE picture = ?1 AND keyword = ?2)");
  for (const PictureId picture : pictures) add.Restart(picture, keyword).Run();
  Execute(collection, "UPDATE taught_keywords SET suggested_at = ? WHERE keyword = ?", revision,
          keyword);
  NoteEdits(collection);
  transaction.Commit();
}

std::vector<std::string> SuggestedKeywords(const Collection& collection, PictureId picture) {
  std::vector<std::string> keywords;
  Query row(collection, "SELECT keyword FROM suggestions WHERE picture = ?", picture);
  while (row.Next()) keywords.push_back(row.Text(0));
  return keywords;
}

}  // namespace akin
