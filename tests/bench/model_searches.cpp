// Rounds of every kind of query with both models, on the photos and on multiples of them.

#include <fmt/core.h>

#include <ranges>

#include "core/search/words_query.h"
#include "core/store/catalogue.h"
#include "core/store/descriptions.h"
#include "tests/bench/groups.h"
#include "tests/bench/measure.h"
#include "tests/bench/requests.h"

namespace akin::bench {
namespace {

using Requests = std::vector<SearchRequest>;

// Of the 60 best results, the first 20 are marked relevant and the last 20 irrelevant.
Requests WithMarks(const Searcher& searcher, Requests requests) {
  for (SearchRequest& request : requests) {
    const std::vector<Hit> hits = searcher.Search({.query = request.query, .top = 60}).hits;
    for (const Hit& hit : hits | std::views::take(20)) request.relevant.push_back({hit.picture});
    for (const Hit& hit : hits | std::views::drop(40)) request.irrelevant.push_back({hit.picture});
  }
  return requests;
}

// A multiplied collection has the ids of its source, but no thumbnails.
std::vector<std::pair<std::string, Requests>> KindsOfQuery(const std::filesystem::path& file) {
  const Collection collection(file);
  const std::vector<PictureId> ids = PicturesPassing(collection, {});
  Requests pictures;
  Requests parts;
  Requests words;
  for (const char* text : {"dog", "red car", "beach without people", "kitchen", "snow -skis",
                           "a child eating", "clock tower", "boats at night", "cake"}) {
    const PictureId id = ids[words.size() * ids.size() / 9];
    pictures.push_back({.query = {{id}}});
    parts.push_back({.query = {{.thumbnail = LoadThumbnail(collection, id),
                                .area = Area{0.25F, 0.25F, 0.5F, 0.5F}}}});
    words.push_back({.query = ParseWords(text)});
  }
  return {{"a picture", pictures}, {"a part", parts}, {"words", words}};
}

// The first so many requests have an exhaustive result.
std::string MeasureRounds(const Searcher& searcher, const Requests& requests,
                          std::span<const SearchResult> exhaustive) {
  const auto search = [&](std::size_t i) { return searcher.Search(requests[i]); };
  MedianMilliseconds(requests.size(), search);  // The models read each example once.
  const double time = MedianMilliseconds(requests.size(), search);
  double shared = 0;
  for (const auto [i, result] : std::views::enumerate(exhaustive)) {
    shared += Overlap(result, search(i)) / static_cast<double>(exhaustive.size());
  }
  return fmt::format("{:.1f} ms, {:.1f}%", time, 100 * shared);
}

void ReportRounds(const std::filesystem::path& source, const std::filesystem::path& file,
                  std::size_t compared) {
  const Searcher searcher(file);
  const Searcher thorough(file, {.first_pass = {.enabled = false}});
  const Searcher sketch_only(file, {.codebook = false});
  const auto report = [&](const std::string& work, const Requests& requests) {
    std::vector<SearchResult> exhaustive(compared);
    for (std::size_t i = 0; i < compared; ++i) exhaustive[i] = thorough.Search(requests[i]);
    const double slow = MedianMilliseconds(1, [&](std::size_t i) { thorough.Search(requests[i]); });
    Report(fmt::format("{}, on {}: time, and top 50 shared", work, searcher.Size()),
           MeasureRounds(searcher, requests, exhaustive),
           fmt::format("Scoring every picture: {:.0f} ms; without codewords: {}", slow,
                       MeasureRounds(sketch_only, requests, exhaustive)));
  };
  for (const auto& [kind, requests] : KindsOfQuery(source)) {
    report("From " + kind, requests);
    report("From " + kind + " and 40 marks", WithMarks(Searcher(source), requests));
  }
}

void ReportMultiple(Workshop& workshop, std::size_t size, std::size_t compared) {
  const std::filesystem::path source = workshop.WithModels();
  const auto times = static_cast<int>((size - 1) / workshop.PhotoFiles().size() + 1);
  const std::filesystem::path file = workshop.Multiplied(source, times);
  ReportRounds(source, file, compared);
  const Usage usage = RunTypical(Cli(file, {"search", "--text", "a dog on a beach"}));
  Report(fmt::format("`akin-cli search --text` from launch to answer, on about {}", size),
         fmt::format("{:.2f} s; {:.0f} MB at peak", usage.seconds, usage.peak_megabytes));
}

}  // namespace

void MeasureModelSearches(Workshop& workshop) {
  const std::filesystem::path source = workshop.WithModels();
  ReportRounds(source, source, 9);
  ReportMultiple(workshop, 100'000, 9);
}

void MeasureHugeModelSearches(Workshop& workshop) { ReportMultiple(workshop, 1'000'000, 2); }

}  // namespace akin::bench
