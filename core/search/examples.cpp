#include "core/search/examples.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/base/parallel.h"
#include "core/image/copies/edit_check.h"
#include "core/store/descriptions.h"

namespace akin {
namespace {

std::string NameOf(const SearchIndex& index, const Example& example) {
  const auto picture =
      example.picture ? LoadPicture(index.Store(), *example.picture) : std::nullopt;
  const std::filesystem::path& path = picture ? picture->path : example.origin;
  return path.empty() ? "A picture" : path.string();
}

bool IsSame(const Example& a, const Example& b) {
  return a.picture == b.picture && a.area == b.area && a.regions == b.regions &&
         a.thumbnail == b.thumbnail && a.words == b.words;
}

bool Holds(const ExampleSet& set, const Example& example) {
  return std::ranges::any_of(set.examples,
                             [&](const Example* other) { return IsSame(*other, example); });
}

void AddOnce(ExampleSet& set, const std::vector<Example>& examples, bool negated = false) {
  for (const Example& example : examples) {
    if (example.negated == negated && !Holds(set, example)) set.examples.push_back(&example);
  }
}

// The first `complete` examples are embedded if they are not yet. That is too slow for every mark.
void FindSignatures(const SearchIndex& index, ExampleSet& set, std::size_t complete,
                    const Job& job) {
  std::vector<std::size_t> unknown;
  for (std::size_t i = 0; i < set.examples.size(); ++i) {
    set.signatures.push_back(index.Signatures().FromTable(*set.examples[i], i < complete));
    if (!set.signatures.back()) unknown.push_back(i);
  }
  ParallelFor(unknown.size(), [&](std::size_t i) {
    job.ThrowIfCancelled();
    set.signatures[unknown[i]] = index.Signatures().Computed(*set.examples[unknown[i]]);
  });
}

}  // namespace

const Example& Examples::At(Eigen::Index i) const {
  return *(i < relevant.Size() ? relevant.examples[i] : irrelevant.examples[i - relevant.Size()]);
}

const ExampleSignature& Examples::SignatureAt(Eigen::Index i) const {
  return *(i < relevant.Size() ? relevant.signatures[i]
                               : irrelevant.signatures[i - relevant.Size()]);
}

Eigen::Index Examples::RelevantPictures() const {
  return std::ranges::count_if(relevant.examples,
                               [](const Example* e) { return e->words.empty(); });
}

bool Examples::AsksByWholePicture() const {
  return std::ranges::any_of(
      std::span(relevant.examples).first(std::max<Eigen::Index>(in_query, 1)),
      [](const Example* e) { return e->words.empty() && !e->IsPart(); });
}

bool Examples::HasPart() const { return std::ranges::any_of(relevant.examples, &Example::IsPart); }

bool Examples::HasWords() const {
  return std::ranges::any_of(relevant.examples, [](const Example* e) { return !e->words.empty(); });
}

Examples ResolveExamples(const SearchIndex& index, const SearchRequest& request, const Job& job) {
  constexpr std::size_t kMostEmbedded = 8;
  Examples examples;
  AddOnce(examples.relevant, request.query);
  examples.in_query = examples.relevant.Size();
  AddOnce(examples.relevant, request.relevant);
  AddOnce(examples.irrelevant, request.irrelevant);
  AddOnce(examples.unwanted, request.query, true);
  if (examples.relevant.Size() == 0) throw Error("Give at least one picture to search with.");
  for (const Example* example : examples.irrelevant.examples) {
    if (Holds(examples.relevant, *example)) {
      throw Error(fmt::format("{} is given as both relevant and irrelevant. Keep one.",
                              NameOf(index, *example)));
    }
  }
  FindSignatures(index, examples.relevant, std::min<std::size_t>(examples.in_query, kMostEmbedded),
                 job);
  FindSignatures(index, examples.irrelevant, 0, job);
  FindSignatures(index, examples.unwanted, 0, job);
  for (const auto& example : examples.relevant.signatures)
    examples.families |= example->signature.present;

  for (const ExampleSet* set : {&examples.relevant, &examples.irrelevant}) {
    for (const Example* example : set->examples) {
      // The file of an outside example may have been indexed since, or another have its name.
      const auto picture = example->picture ? example->picture : index.PictureAt(example->origin);
      if (picture && !example->picture) {
        const Bytes indexed = LoadThumbnail(index.Store(), *picture);
        if (indexed != example->thumbnail && !IsEditOf(indexed, example->thumbnail)) continue;
      }
      if (const auto row = picture ? index.Table().Find(*picture) : std::nullopt) {
        examples.rows.push_back(*row);
      }
    }
  }
  std::ranges::sort(examples.rows);
  return examples;
}

}  // namespace akin
