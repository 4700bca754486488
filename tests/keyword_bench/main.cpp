// Measures filters and taught keywords, for docs/figures.md.

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <fstream>
#include <map>
#include <ranges>
#include <set>

#include "core/pipeline/keywords/suggestions.h"
#include "core/search/searcher.h"
#include "core/store/catalogue.h"
#include "core/store/filter/blocks.h"
#include "core/store/filter/filter.h"
#include "core/store/keywords/taught_keywords.h"
#include "core/store/picture_shapes.h"
#include "core/store/query.h"

namespace akin::bench {
namespace {

// Every picture has a camera, stars and three of 500 keywords, and every third a caption.
void MakeUpCatalogue(Collection& collection, int count) {
  WriteTransaction transaction(collection);
  const std::string numbers = fmt::format(
      "WITH RECURSIVE n(i) AS (VALUES (1) UNION ALL SELECT i + 1 FROM n WHERE i < {}) ", count);
  for (const char* sql :
       {"INSERT INTO directories (id, path) SELECT i / 200, '/photos/' || "
        "iif(i % 600 = 1, 'Trip ', 'Day ') || i || '/' FROM n WHERE i % 200 = 1 OR i = "
        "(SELECT max(i) FROM n) ON CONFLICT DO NOTHING",
        "INSERT INTO files (id, directory, name, size, modified, touched, inode, file_hash, "
        "taken, dated, folded_name, sort_key) SELECT i, i / 200, 'IMG_' || i || '.jpg', 0, 0, "
        "0, 0, 0, 1420000000 + i * 7919 % 300000007, 1, '', i FROM n",
        "INSERT INTO pictures SELECT i, i, i, 3, 2, 0 FROM n",
        "INSERT INTO metadata (file, rating, colour_label, title, caption, camera, lens) SELECT "
        "i, i % 6, '', '', iif(i % 3, '', 'An evening at the Café, number ' || i), "
        "'Canon EOS R' || (i % 7), '' FROM n",
        "INSERT OR IGNORE INTO file_keywords SELECT i, 'Orte|Küste|' || (i * column1 % 500) "
        "FROM n, (VALUES (1), (7), (31))",
        "INSERT INTO keyword_edits SELECT i, 'private', 1, 1 FROM n WHERE i % 11 = 0"}) {
    Execute(collection, numbers + sql);
  }
  transaction.Commit();
}

double CpuMilliseconds(const std::function<void()>& work) {
  const std::clock_t start = std::clock();
  work();
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
}

// Filters keep nothing in memory, so a new connection is as a new program.
void MeasureFilters(const std::filesystem::path& file, int count) {
  Collection collection(file, Collection::Open::kOrCreate);
  if (CountPictures(collection) == 0) MakeUpCatalogue(collection, count);
  const auto report = [](std::string_view what, const std::function<void()>& work) {
    fmt::print("{}: {:.1f} ms\n", what, CpuMilliseconds(work));
  };
  report("Packing the fields, which indexing does", [&] { RefreshFilterBlocks(collection); });
  report("Changing one picture's stars, with packing",
         [&] { SetRating(collection, std::array<PictureId, 1>{1}, std::time(nullptr) % 6); });
  PictureShapes shapes;
  report("Listing all by date, once after each change of files",
         [&] { shapes = PictureShapes(collection); });
  fmt::print("Filter | pictures | first use | in Browse (ms of CPU, medians of 5)\n");
  for (const char* where :
       {R"(keyword:küste rating:>=4 camera:"EOS R6" date:2019 folder:trip -keyword:private)",
        "cafe", "evening img_12", "rating:>=1"}) {
    std::array<double, 5> first{};
    std::array<double, 5> browsing{};
    std::size_t found = 0;
    for (auto&& [alone, in_order] : std::views::zip(first, browsing)) {
      const Collection fresh(file);
      alone = CpuMilliseconds([&] { found = PicturesPassing(fresh, {.where = where}).size(); });
      in_order = CpuMilliseconds([&] {
        std::vector<PictureId> pictures = shapes.ByDate();
        KeepPassing(collection, where, pictures);
      });
    }
    std::ranges::sort(first);
    std::ranges::sort(browsing);
    fmt::print("{} | {} | {:.1f} | {:.1f}\n", where, found, first[2], browsing[2]);
  }
}

using PictureSet = std::set<PictureId>;

double F1(const std::vector<PictureId>& found, const PictureSet& truth) {
  const auto right = std::ranges::count_if(found, [&](PictureId id) { return truth.contains(id); });
  return 2.0 * static_cast<double>(right) / static_cast<double>(found.size() + truth.size());
}

std::map<std::string, PictureSet> ReadClasses(const Collection& collection, const char* table) {
  std::map<std::string, PictureId> ids;
  for (const Picture& picture : LoadPictures(collection)) ids[picture.path.filename()] = picture.id;
  std::map<std::string, PictureSet> classes;
  std::ifstream rows(table);
  for (std::string name, label, box; std::getline(rows, name, '\t') &&
                                     std::getline(rows, label, '\t') && std::getline(rows, box);) {
    classes[label].insert(ids.at(name));
  }
  return classes;
}

// A user answers six pages of ten questions. The keyword is then on what they confirmed and on
// what is suggested.
void MeasureTeaching(const std::filesystem::path& file, const char* table) {
  Collection collection(file);
  const Searcher searcher(file);
  const std::map<std::string, PictureSet> classes = ReadClasses(collection, table);
  double before = 0;
  double after = 0;
  std::vector<double> ratios;
  for (const auto& [keyword, truth] : classes) {
    WriteTransaction never_committed(collection);
    TeachKeyword(collection, keyword, {.query = {{.words = keyword}}});
    const double by_name = F1(LikelyPictures(collection, searcher, keyword), truth);
    std::vector<PictureId> confirmed;
    for (int page = 0; page < 6; ++page) {
      const auto lesson = searcher.Prepare(RequestForKeyword(collection, keyword, true));
      for (const Hit& hit : lesson->Questions(10)) {
        const bool fits = truth.contains(hit.picture);
        if (fits) confirmed.push_back(hit.picture);
        Decide(collection, {&hit.picture, 1}, keyword,
               fits ? Decision::kConfirmed : Decision::kRejected);
      }
    }
    std::vector<PictureId> found = LikelyPictures(collection, searcher, keyword);
    const auto search = searcher.Prepare(RequestForKeyword(collection, keyword, true));
    const auto [estimate, or_more] =
        EstimateMatchesLeft(search->Results(MatchesLeft::kResultsCounted).hits);
    const std::size_t left = truth.size() - confirmed.size();
    ratios.push_back(static_cast<double>(estimate + 1) / static_cast<double>(left + 1));
    fmt::print("{}: {} suggested, {}{} estimated, {} left; ", keyword, found.size(), estimate,
               or_more ? " or more" : "", left);
    found.insert(found.end(), confirmed.begin(), confirmed.end());
    fmt::print("F1 {:.3f} by name, {:.3f} taught\n", by_name, F1(found, truth));
    before += by_name / static_cast<double>(classes.size());
    after += F1(found, truth) / static_cast<double>(classes.size());
  }
  fmt::print("Mean F1 of {} classes: {:.3f} by name, {:.3f} taught\n", classes.size(), before,
             after);
  std::ranges::sort(ratios);
  fmt::print("(Estimated + 1) / (left + 1): median {:.2f}, within a factor of two for {}\n",
             ratios.at(ratios.size() / 2), std::ranges::count_if(ratios, [](double ratio) {
               return ratio >= 0.5 && ratio <= 2;
             }));
}

}  // namespace
}  // namespace akin::bench

int main(int argc, char** argv) {
  try {
    const std::string_view what = argc == 4 ? argv[1] : "";
    if (what == "filters") {
      akin::bench::MeasureFilters(argv[2], std::stoi(argv[3]));
    } else if (what == "teaching") {
      akin::bench::MeasureTeaching(argv[2], argv[3]);
    } else {
      throw akin::Error("Usage: filters NEW-COLLECTION COUNT | teaching COLLECTION BOXES.tsv");
    }
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
