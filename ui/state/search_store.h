#pragma once

#include <QObject>
#include <vector>

#include "ui/base/worker.h"
#include "ui/state/session.h"

namespace akin::ui {

// Writes the session to the store after every step, and manages the named searches.
class SearchStore : public QObject {
  Q_OBJECT

 public:
  SearchStore(const std::filesystem::path& collection_file, Session& session);

  // Reopens the search that was open last time.
  void Resume();
  void Refresh();
  void ReloadOpen();  // After its marks were changed in the collection.

  const std::vector<SearchSummary>& Named() const { return named_; }
  void SaveAs(const std::string& name);
  void Open(SearchId id);
  void Rename(const SearchSummary& search, const std::string& name);
  void Delete(const SearchSummary& search);

  Worker& Work() { return worker_; }

 Q_SIGNALS:
  void NamedChanged();
  void Opened();  // After Open.
  void Refused(const QString& reason);

 private:
  void Save();
  void Load(const std::function<std::optional<SearchId>(const Collection&)>& which,
            bool only_if_blank);
  bool IsFree(const std::string& name);

  Session& session_;
  std::vector<SearchSummary> named_;
  Worker worker_;
};

}  // namespace akin::ui
