#include "ui/state/search_store.h"

#include <algorithm>

#include "core/store/erasure.h"
#include "core/store/search_merge.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

struct ForeignChange {
  SearchRequest base;
  SearchRequest theirs;
};

// Returns what another program has done to the search meanwhile, which is kept too.
std::optional<ForeignChange> SaveAsCurrent(Collection& store, SavedSearch search, StoredRow& row) {
  if (search.name.empty() && IsBlank(search)) {
    SetCurrentSearch(store, std::nullopt);
    return std::nullopt;
  }
  WriteTransaction transaction(store);
  const SearchRequest mine = search.Request();
  // Undo may have come back to an unnamed search that the store has dropped.
  const std::optional<SavedSearch> stored = LoadSearch(store, row.id);
  search.id = stored ? row.id : 0;
  std::optional<ForeignChange> change;
  if (stored && stored->Request() != row.base) {
    change = {row.base, stored->Request()};
    MergeChanges(search, change->base, change->theirs);
  }
  const SearchId id = SaveSearch(store, search);
  const bool leaves_another = CurrentSearch(store).value_or(id) != id;
  SetCurrentSearch(store, id);
  transaction.Commit();
  if (leaves_another) EmptyLog(store);
  row.id = id;
  row.base = mine;
  return change;
}

}  // namespace

SearchStore::SearchStore(const std::filesystem::path& collection_file, Session& session)
    : session_(session), worker_(collection_file) {
  connect(&session, &Session::Changed, this, &SearchStore::Save);
  connect(&worker_, &Worker::Failed, this, [this](const QString& reason) {
    Q_EMIT Refused(tr("The search could not be kept: %1").arg(reason));
  });
  retry_.setInterval(std::chrono::seconds(2));
  connect(&retry_, &QTimer::timeout, this, [this] {
    if (!worker_.Busy()) Write([](const QString&) {});  // The user has been told.
  });
}

void SearchStore::Resume() {
  Load(CurrentSearch, true);
  Refresh();
}

void SearchStore::Refresh() {
  worker_.Post([](WorkerContext& context) { return ListNamedSearches(context.Store()); },
               [this](std::vector<SearchSummary> named) {
                 named_ = std::move(named);
                 Q_EMIT NamedChanged();
               });
}

void SearchStore::ReloadOpen() {
  const std::shared_ptr<StoredRow> row = session_.Current().row;
  worker_.Post([row](WorkerContext& context) { return LoadSearch(context.Store(), row->id); },
               [this, row, saves = row->saves.load()](std::optional<SavedSearch> saved) {
                 if (saved && row == session_.Current().row && row->saves == saves)
                   session_.Replace(std::move(*saved));
               });
}

void SearchStore::SaveAs(const std::string& name) {
  if (name != session_.Current().search.name && IsFree(name)) session_.Name(name);
}

void SearchStore::Open(SearchId id) {
  Load([id](const Collection&) { return id; }, false);
}

void SearchStore::Rename(const SearchSummary& search, const std::string& name) {
  if (name == search.name || !IsFree(name)) return;
  worker_.Post([id = search.id, name](WorkerContext& context) {
    WriteTransaction transaction(context.Store());
    if (std::optional<SavedSearch> saved = LoadSearch(context.Store(), id)) {
      saved->name = name;
      SaveSearch(context.Store(), *saved);
    }
    transaction.Commit();
  });
  session_.Renamed(search.name, name);
  Refresh();
}

void SearchStore::Delete(const SearchSummary& search) {
  worker_.Post([id = search.id](WorkerContext& context) { DeleteSearch(context.Store(), id); });
  session_.Renamed(search.name, {});
  Refresh();
}

void SearchStore::Save() {
  Write([this](const QString& reason) {
    retry_.start();
    Q_EMIT worker_.Failed(reason);
  });
}

void SearchStore::Write(const Worker::OnError& on_error) {
  const OpenSearch& open = session_.Current();
  const auto number = ++open.row->saves;
  worker_.Post(
      [open = open, number](WorkerContext& context) mutable {
        if (number != open.row->saves) return std::optional<ForeignChange>();
        return SaveAsCurrent(context.Store(), std::move(open.search), *open.row);
      },
      [this, row = open.row, number](const std::optional<ForeignChange>& change) {
        if (number == row->saves) retry_.stop();
        if (change && row == session_.Current().row) session_.Merge(change->base, change->theirs);
      },
      on_error);
  if (!open.search.name.empty()) Refresh();
}

void SearchStore::Load(const std::function<std::optional<SearchId>(const Collection&)>& which,
                       bool only_if_blank) {
  worker_.Post(
      [which](WorkerContext& context) {
        const std::optional<SearchId> id = which(context.Store());
        return id ? LoadSearch(context.Store(), *id) : std::nullopt;
      },
      [this, only_if_blank](std::optional<SavedSearch> saved) {
        if (!saved || (only_if_blank && !IsBlank(session_.Current().search))) return;
        OpenSearch open{.search = std::move(*saved)};
        open.row->id = open.search.id;
        open.row->base = open.search.Request();
        session_.Open(std::move(open));
        if (!only_if_blank) Q_EMIT Opened();
      });
}

bool SearchStore::IsFree(const std::string& name) {
  if (name.empty()) {
    Q_EMIT Refused(tr("A saved search needs a name."));
    return false;
  }
  if (std::ranges::count(named_, name, &SearchSummary::name) > 0) {
    Q_EMIT Refused(tr("There is already a search named “%1”.").arg(Text(name)));
    return false;
  }
  return true;
}

}  // namespace akin::ui
