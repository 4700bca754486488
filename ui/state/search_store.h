#pragma once

#include <QObject>
#include <QTimer>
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

  // Whether the last step could not be written, as on a full disk. It is tried again and again.
  bool HasUnsavedStep() const { return retry_.isActive(); }

  Worker& Work() { return worker_; }

 Q_SIGNALS:
  void NamedChanged();
  void Opened();  // After Open.
  void Refused(const QString& reason);

 private:
  void Save();
  void Write(const Worker::OnError& on_error);
  void Load(const std::function<std::optional<SearchId>(const Collection&)>& which,
            bool only_if_blank);
  bool IsFree(const std::string& name);

  Session& session_;
  std::vector<SearchSummary> named_;
  QTimer retry_;
  Worker worker_;
};

}  // namespace akin::ui
