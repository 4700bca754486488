#include "core/search/recurring_things.h"

#include <algorithm>
#include <unordered_set>

#include "core/search/search_index.h"

namespace akin {
namespace {

struct TypicalPlace {
  PictureId picture = 0;
  Area box;
  float typicality = 0;
};

// Among those that most pictures have, a model before the rest, and then the most trusted.
std::optional<FamilyIndex> FamilyForRecurrence(const SignatureTable& table) {
  std::vector<FamilyIndex> families = MembersOf(table.Families());
  std::erase_if(families, [&](FamilyIndex family) {
    const auto& local = table.EncoderOf(family).local;
    return !local || local->Places() == nullptr || 2 * table.CountPresent(family) < table.Size();
  });
  if (families.empty()) return std::nullopt;
  return std::ranges::max(families, {}, [](FamilyIndex family) {
    const Extractor& extractor = Extractors()[family];
    return std::pair(!extractor.model_title.empty(), extractor.signature.place_weight);
  });
}

bool CanShowAThing(const Area& box, const RecurrenceOptions& options) {
  constexpr float kMostElongated = 3;
  const float area = box.width * box.height;
  return area >= options.least_area && area <= options.most_area &&
         std::max(box.width, box.height) <= kMostElongated * std::min(box.width, box.height);
}

float BordersTouched(const Area& box) {
  constexpr float kNear = 0.02F;
  return static_cast<float>(
      std::ranges::count_if(std::array{box.x, box.y, 1 - box.x - box.width, 1 - box.y - box.height},
                            [](float gap) { return gap < kNear; }));
}

// For each codeword, best first.
std::vector<std::vector<TypicalPlace>> PlacesByCodeword(const SearchIndex& index,
                                                        FamilyIndex family, const Matrix& centres,
                                                        const RecurrenceOptions& options,
                                                        const Job& job) {
  const SignatureTable& table = index.Table();
  const PlaceSpace& space = *table.EncoderOf(family).local->Places();
  const std::shared_ptr<const RowMask> present = index.Passing({});
  std::vector<std::vector<TypicalPlace>> by_codeword(centres.rows());
  for (TableRow row = 0; row < std::min(table.Size(), options.pictures); ++row) {
    job.ThrowIfCancelled();
    if (!(*present)[row] || !table.Present(row)[family]) continue;
    const Rows<std::int8_t> places = table.Local(row, family);
    const Matrix vectors = space.Vectors(places);
    for (Eigen::Index place = 0; place < places.rows(); ++place) {
      const Area box = BoxOfPlace(places, place);
      if (!CanShowAThing(box, options)) continue;
      const int codeword = CodewordOfPlace(places, place);
      by_codeword[codeword].push_back({table.Id(row), box,
                                       vectors.row(place).dot(centres.row(codeword)) -
                                           options.border_penalty * BordersTouched(box)});
    }
  }
  for (auto& places : by_codeword)
    std::ranges::stable_sort(places, std::greater(), &TypicalPlace::typicality);
  return by_codeword;
}

// The best places of as many pictures that are not `used`; none if there are too few.
std::vector<TypicalPlace> BestPlaces(const std::vector<TypicalPlace>& places, std::size_t count,
                                     const std::unordered_set<PictureId>& used) {
  std::vector<TypicalPlace> best;
  for (const TypicalPlace& place : places) {
    if (used.contains(place.picture) ||
        std::ranges::count(best, place.picture, &TypicalPlace::picture) > 0)
      continue;
    best.push_back(place);
    if (best.size() == count) return best;
  }
  return {};
}

}  // namespace

std::vector<RecurringThing> FindRecurringThings(const SearchIndex& index, const Job& job,
                                                const RecurrenceOptions& options) {
  const std::optional<FamilyIndex> family =
      index.Size() > 0 ? FamilyForRecurrence(index.Table()) : std::nullopt;
  if (!family) return {};
  Matrix centres = index.Table().EncoderOf(*family).local->Places()->Centres();
  NormaliseRows(centres);
  const auto by_codeword = PlacesByCodeword(index, *family, centres, options, job);

  // By the last of its examples, so that a codeword must be typical of several pictures.
  std::vector<std::pair<float, Eigen::Index>> ranked;
  for (Eigen::Index codeword = 0; codeword < centres.rows(); ++codeword) {
    const std::vector<TypicalPlace> best = BestPlaces(by_codeword[codeword], options.examples, {});
    if (!best.empty()) ranked.emplace_back(best.back().typicality, codeword);
  }
  std::ranges::sort(ranked, std::greater());

  std::vector<RecurringThing> things;
  std::vector<Eigen::Index> chosen;
  std::unordered_set<PictureId> used;
  for (const auto& entry : ranked) {
    const Eigen::Index codeword = entry.second;
    const auto is_alike = [&](Eigen::Index other) {
      return centres.row(codeword).dot(centres.row(other)) > options.most_cosine;
    };
    const std::vector<TypicalPlace> best =
        BestPlaces(by_codeword[codeword], options.examples, used);
    if (best.empty() || std::ranges::any_of(chosen, is_alike)) continue;
    chosen.push_back(codeword);
    RecurringThing& thing = things.emplace_back();
    for (const TypicalPlace& place : best) {
      thing.examples.push_back({.picture = place.picture, .area = place.box});
      used.insert(place.picture);
    }
    if (things.size() == options.things) break;
  }
  return things;
}

}  // namespace akin
