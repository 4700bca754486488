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

void ReportRounds(const std::filesystem::path& source, const std::filesystem::path& file,
                  std::size_t compared) {
  const Searcher searcher(file);
  const Searcher exhaustive(file, {.first_pass = {.enabled = false}});
  const auto measure = [&](const Requests& requests) {
    const auto search = [&](std::size_t i) { return searcher.Search(requests[i]); };
    MedianMilliseconds(requests.size(), search);  // The models read each example once.
    const double time = MedianMilliseconds(requests.size(), search);
    double shared = 0;
    for (std::size_t i = 0; i < compared; ++i) {
      shared += Overlap(exhaustive.Search(requests[i]), search(i)) / static_cast<double>(compared);
    }
    return fmt::format("{:.1f} ms, {:.1f}%", time, 100 * shared);
  };
  for (const auto& [kind, requests] : KindsOfQuery(source)) {
    Report(fmt::format("From {} on {}: time, and top 50 shared with scoring every picture", kind,
                       searcher.Size()),
           fmt::format("{} on the first page; {} with 40 marks", measure(requests),
                       measure(WithMarks(Searcher(source), requests))));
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

void MeasureHugeModelSearches(Workshop& workshop) { ReportMultiple(workshop, 1'000'000, 1); }

}  // namespace akin::bench
