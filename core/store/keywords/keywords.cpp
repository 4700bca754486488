#include "core/store/keywords/keywords.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/base/text.h"
#include "core/store/file_metadata.h"
#include "core/store/keywords/edits.h"
#include "core/store/keywords/keyword_paths.h"
#include "core/store/query.h"

namespace akin {
namespace {

// An edit is pending while it differs from what the file says.
void ApplyKeywords(Collection& collection, const TagChange& change, TagChange& undo) {
  Query state(collection,
              "SELECT EXISTS (SELECT 1 FROM file_keywords JOIN pictures USING (file) "
              "WHERE id = ?1 AND keyword = ?2), "
              "(SELECT present FROM keyword_edits WHERE picture = ?1 AND keyword = ?2)");
  Query store(collection, "REPLACE INTO keyword_edits VALUES (?, ?, ?, ?)");
  Query erase(collection, "DELETE FROM keyword_edits WHERE picture = ? AND keyword = ?");
  Query settle(collection, "DELETE FROM suggestions WHERE picture = ? AND keyword = ?");
  std::set<std::string> changed;
  for (const auto& [picture, keyword, decision] : change.keywords) {
    state.Restart(picture, keyword).Next();
    const bool in_file = state.Integer(0) != 0;
    const bool edited = state.Real(1).has_value();
    const bool had = edited ? state.Integer(1) != 0 : in_file;
    const Decision before = had      ? Decision::kConfirmed
                            : edited ? Decision::kRejected
                                     : Decision::kNone;
    if (before == decision) continue;
    const bool present = decision == Decision::kConfirmed;
    if (decision == Decision::kNone && !in_file) {
      erase.Restart(picture, keyword).Run();
    } else {
      store.Restart(picture, keyword, present, present != in_file).Run();
    }
    settle.Restart(picture, keyword).Run();
    undo.keywords.push_back({picture, keyword, before});
    changed.insert(keyword);
  }
  for (const std::string& keyword : changed) {
    Execute(collection, "UPDATE taught_keywords SET suggested_at = 0 WHERE keyword = ?", keyword);
  }
}

void ApplyRatings(Collection& collection, const TagChange& change, TagChange& undo) {
  Query state(collection,
              "SELECT (SELECT rating FROM metadata JOIN pictures USING (file) WHERE id = ?1), "
              "(SELECT rating FROM rating_edits WHERE picture = ?1)");
  Query store(collection, "REPLACE INTO rating_edits VALUES (?, ?, ?, 1)");
  Query erase(collection, "DELETE FROM rating_edits WHERE picture = ?");
  for (const auto& [picture, stars] : change.ratings) {
    if (stars < -1 || stars > 5) throw Error("A picture has from 0 to 5 stars.");
    state.Restart(picture).Next();
    const auto in_file = static_cast<int>(state.Integer(0));
    const auto before = static_cast<int>(state.Real(1).value_or(in_file));
    if (before == stars) continue;
    (stars == in_file ? erase.Restart(picture) : store.Restart(picture, stars, in_file)).Run();
    undo.ratings.push_back({picture, before});
  }
}

}  // namespace

Metadata LoadMetadata(const Collection& collection, PictureId picture) {
  Metadata metadata = LoadFileMetadata(collection, picture);
  const PictureEdits edits = LoadEdits(collection, picture);
  for (const KeywordEdit& edit : edits.keywords) {
    std::erase(metadata.keywords, edit.keyword);
    if (edit.present) metadata.keywords.push_back(edit.keyword);
  }
  std::ranges::sort(metadata.keywords);
  if (edits.rating) metadata.rating = edits.rating->stars;
  return metadata;
}

std::size_t TagChange::CountPictures() const {
  std::set<PictureId> pictures;
  for (const Keyword& keyword : keywords) pictures.insert(keyword.picture);
  for (const Rating& rating : ratings) pictures.insert(rating.picture);
  return pictures.size();
}

TagChange ApplyChange(Collection& collection, const TagChange& change) {
  WriteTransaction transaction(collection);
  TagChange undo;
  ApplyKeywords(collection, change, undo);
  ApplyRatings(collection, change, undo);
  NoteEdits(collection);
  transaction.Commit();
  std::ranges::reverse(undo.keywords);
  std::ranges::reverse(undo.ratings);
  return undo;
}

TagChange SetRating(Collection& collection, std::span<const PictureId> pictures, int stars) {
  TagChange change;
  for (const PictureId picture : pictures) change.ratings.push_back({picture, stars});
  return ApplyChange(collection, change);
}

TagChange Decide(Collection& collection, std::span<const PictureId> pictures,
                 std::string_view keyword, Decision decision) {
  const std::string tidy = TidyKeyword(keyword);
  const std::string folded = FoldName(tidy);
  TagChange change;
  Query held(collection, "SELECT keyword FROM picture_keywords WHERE picture = ?");
  for (const PictureId picture : pictures) {
    bool has_it = false;
    for (held.Restart(picture); held.Next();) {
      if (!HasLevels(FoldName(held.View(0)), folded)) continue;
      has_it = true;
      change.keywords.push_back({picture, held.Text(0), decision});
    }
    if (!has_it) change.keywords.push_back({picture, tidy, decision});
  }
  return ApplyChange(collection, change);
}

TagChange PassTags(Collection& collection, PictureId from, PictureId to) {
  const Metadata given = LoadMetadata(collection, from);
  const std::vector<KeywordEdit> decided = LoadEdits(collection, to).keywords;
  TagChange change;
  for (const std::string& keyword : given.keywords) {
    if (std::ranges::count(decided, keyword, &KeywordEdit::keyword) > 0) continue;
    change.keywords.push_back({to, keyword, Decision::kConfirmed});
  }
  if (given.rating > 0 && LoadMetadata(collection, to).rating.value_or(0) == 0) {
    change.ratings.push_back({to, *given.rating});
  }
  return ApplyChange(collection, change);
}

std::map<std::string, KeywordCount> CountKeywords(const Collection& collection) {
  std::map<std::string, KeywordCount> counts;
  const auto with_parents = [&](const std::string& keyword) {
    std::vector<KeywordCount*> path = {&counts[keyword]};
    for (std::size_t end = 0; (end = keyword.find(kKeywordSeparator, end + 1)) != keyword.npos;) {
      path.push_back(&counts[keyword.substr(0, end)]);
    }
    return path;
  };
  std::map<std::string, std::vector<KeywordCount*>, std::less<>> paths;
  std::vector<const KeywordCount*> counted;  // For this picture.
  PictureId last = 0;
  for (Query row(collection, "SELECT picture, keyword FROM picture_keywords ORDER BY picture");
       row.Next();) {
    if (std::exchange(last, row.Integer(0)) != row.Integer(0)) counted.clear();
    auto path = paths.find(row.View(1));
    if (path == paths.end()) path = paths.emplace(row.Text(1), with_parents(row.Text(1))).first;
    for (KeywordCount* count : path->second) {
      if (std::ranges::count(counted, count) > 0) continue;
      counted.push_back(count);
      ++count->pictures;
    }
  }
  Query taught(collection,
               "SELECT keyword, (SELECT count(*) FROM suggestions "
               "WHERE keyword = taught_keywords.keyword) FROM taught_keywords");
  while (taught.Next()) {
    KeywordCount& count = *with_parents(taught.Text(0)).front();
    count.taught = true;
    count.suggested = taught.Integer(1);
  }
  return counts;
}

std::map<PictureId, int> KeywordClasses(const Collection& collection) {
  std::map<PictureId, int> classes;
  std::map<std::string, int> numbers;
  Query row(collection,
            "SELECT picture, keyword FROM (SELECT *, count(*) OVER (PARTITION BY keyword) AS size "
            "FROM picture_keywords) WHERE size >= 5 ORDER BY size, keyword");
  while (row.Next()) {
    if (classes.contains(row.Integer(0))) continue;
    classes[row.Integer(0)] = numbers.try_emplace(row.Text(1), numbers.size()).first->second;
  }
  return classes;
}

}  // namespace akin
