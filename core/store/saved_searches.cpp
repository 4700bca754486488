#include "core/store/saved_searches.h"

#include <fmt/core.h>

#include <nlohmann/json.hpp>
#include <set>

#include "core/store/damage.h"
#include "core/store/erasure.h"
#include "core/store/missing_pictures.h"
#include "core/store/picture_rows.h"
#include "core/store/query.h"
#include "core/store/search_json.h"

namespace akin {
namespace {

std::string HistoryText(const SavedSearch& search) {
  return HistoryToJson(search).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

// So that removing a picture knows whether a search still needs it.
void RecordPictures(Collection& collection, SearchId id, const SavedSearch& search) {
  std::set<PictureId> named = PicturesNamedIn(search);
  Query known(collection, "SELECT picture FROM search_pictures WHERE search = ?", id);
  Query remove(collection, "DELETE FROM search_pictures WHERE picture = ? AND search = ?");
  for (const PictureId picture : known.Integers()) {
    if (named.erase(picture) == 0) remove.Restart(picture, id).Run();
  }
  Query add(collection, "INSERT INTO search_pictures VALUES (?, ?)");
  for (const PictureId picture : named) add.Restart(picture, id).Run();
}

}  // namespace

SearchId SaveSearch(Collection& collection, const SavedSearch& search) {
  const SearchRequest& request = search.Request();
  const std::string history = HistoryText(search);
  WriteTransaction transaction(collection);
  if (FindSearch(collection, search.name).value_or(search.id) != search.id) {
    throw Error(fmt::format("There is already a search named \"{}\".", search.name));
  }
  const SearchId id =
      *Query(collection,
             "INSERT INTO searches (id, name, changed, relevant, irrelevant, history) "
             "VALUES (nullif(?1, 0), nullif(?2, ''), strftime('%s'), ?3, ?4, ?5) "
             "ON CONFLICT (id) DO UPDATE SET name = excluded.name, changed = excluded.changed, "
             "relevant = ?3, irrelevant = ?4, history = ?5 RETURNING id",
             search.id, search.name, request.relevant.size(), request.irrelevant.size(), history)
           .FirstInteger();
  RecordPictures(collection, id, search);
  transaction.Commit();
  return id;
}

std::optional<SavedSearch> LoadSearch(const Collection& collection, SearchId id) {
  Query row(collection, "SELECT name, history FROM searches WHERE id = ?", id);
  if (!row.Next()) return std::nullopt;
  SavedSearch search;
  try {
    search = HistoryFromJson(nlohmann::json::parse(row.View(1)));
  } catch (const nlohmann::json::exception&) {
    throw CollectionDamaged();
  }
  search.id = id;
  search.name = row.Text(0);
  return search;
}

std::optional<SearchId> FindSearch(const Collection& collection, std::string_view name) {
  return Query(collection, "SELECT id FROM searches WHERE name = ?", std::string(name))
      .FirstInteger();
}

std::vector<SearchSummary> ListNamedSearches(const Collection& collection) {
  std::vector<SearchSummary> searches;
  Query row(collection,
            "SELECT id, name, changed, relevant, irrelevant FROM searches "
            "WHERE name IS NOT NULL ORDER BY name COLLATE NOCASE, name");
  while (row.Next()) {
    searches.push_back({row.Integer(0), row.Text(1),
                        std::chrono::sys_seconds(std::chrono::seconds(row.Integer(2))),
                        static_cast<std::size_t>(row.Integer(3)),
                        static_cast<std::size_t>(row.Integer(4))});
  }
  return searches;
}

void DeleteSearch(Collection& collection, SearchId id) {
  const std::vector<std::filesystem::path> names =
      Query(collection, "DELETE FROM searches WHERE id = ? RETURNING name", id).Paths();
  ForgetUnusedMissingPictures(collection);
  EmptyLog(collection);
  for (const std::string name : names) EraseSearchFromBackups(collection, name);
}

void EditSearches(Collection& collection, const std::function<void(SavedSearch&)>& edit) {
  for (const SearchId id : Query(collection, "SELECT id FROM searches").Integers()) {
    const SavedSearch before = *LoadSearch(collection, id);
    SavedSearch search = before;
    edit(search);
    if (search == before) continue;
    Execute(collection,
            "UPDATE searches SET history = ?, relevant = ?, irrelevant = ? WHERE id = ?",
            HistoryText(search), search.Request().relevant.size(),
            search.Request().irrelevant.size(), id);
  }
}

void MoveSearchFolders(Collection& collection,
                       const std::function<void(std::filesystem::path&)>& move) {
  EditSearches(collection, [&](SavedSearch& search) {
    for (SearchStep& step : search.history) {
      if (step.request.filter.folder) move(*step.request.filter.folder);
    }
  });
}

std::optional<SearchId> CurrentSearch(const Collection& collection) {
  return Query(collection, "SELECT id FROM searches WHERE is_current").FirstInteger();
}

void SetCurrentSearch(Collection& collection, std::optional<SearchId> id) {
  WriteTransaction transaction(collection);
  if (CurrentSearch(collection) == id) return;
  Execute(collection, "UPDATE searches SET is_current = (id = ?1) WHERE is_current OR id = ?1",
          id.value_or(0));
  Execute(collection, "DELETE FROM searches WHERE name IS NULL AND NOT is_current");
  ForgetUnusedMissingPictures(collection);
  transaction.Commit();
  EmptyLog(collection);
}

std::vector<RelevantSet> RelevantSets(const Collection& collection) {
  const ReadTransaction snapshot(collection);
  std::vector<RelevantSet> sets;
  Query ids(collection, "SELECT id FROM searches ORDER BY changed DESC, id DESC");
  for (const SearchId id : ids.Integers()) {
    const SavedSearch search = *LoadSearch(collection, id);
    RelevantSet set{id, search.name};
    std::set<PictureId> seen;
    for (const std::vector<Example>* list : {&search.Request().query, &search.Request().relevant}) {
      for (const Example& example : *list) {
        if (example.picture && HasPicture(collection, *example.picture) &&
            seen.insert(*example.picture).second) {
          set.pictures.push_back(*example.picture);
        }
      }
    }
    if (set.pictures.size() >= 2) sets.push_back(std::move(set));
  }
  return sets;
}

}  // namespace akin
