#pragma once

#include <QObject>
#include <functional>
#include <span>
#include <unordered_map>

#include "ui/state/search_history.h"

namespace akin::ui {

std::string WordsOf(const SearchRequest& request);  // Empty if it asks with pictures alone.
std::vector<Example> AsExamples(std::span<const PictureId> pictures);

// The search that is open in the window, and all that the user can do to it.
class Session : public QObject {
  Q_OBJECT

 public:
  Session();

  const OpenSearch& Current() const { return history_.Current(); }
  const SearchRequest& Request() const { return history_.Step().request; }
  int Round() const { return history_.Step().round; }
  Role RoleOf(PictureId picture) const;
  const Example* ExampleOf(PictureId picture) const;  // Null if it has no role.

  // The request without the marks that still wait for Refine.
  SearchRequest RefinedRequest() const;
  bool MarksWait() const;

  // Whether a search may have this many examples. If not, it says so.
  bool Fits(std::size_t examples);

  // A new search. It keeps the method, the weights and the folding, but no limit, and not
  // weights that go by one group alone.
  void Start(std::vector<Example> query, const std::optional<Weighting>& weighting = {});
  void Open(OpenSearch search);
  void Replace(SavedSearch search);  // The open search, as something else has changed it.

  // Marks wait for Refine; a change to the query does not. Marking leaves the query as it is.
  void Assign(const std::vector<Example>& examples, Role role);
  // Assigns the role, or takes it away if all of them have it.
  void Toggle(std::span<const PictureId> pictures, Role role);
  // The words take the place of the open search's if they `join` it, or if they only change what is
  // to be avoided. Otherwise they start a new search.
  void AskWithWords(const std::string& text, bool join);
  // The request that AskWithWords would make, if they do not join.
  SearchRequest RequestWithWords(const std::string& text) const;
  void RemoveFromQuery(const Example& example);
  void Arrange(std::span<const PictureId> pictures,
               std::optional<PictureId> before);  // See MoveInAlbum.
  void ClearMarks();
  void Refine();

  void SetWeighting(const Weighting& weighting);  // Several in a row are undone as one.
  void Adjust(const std::function<void(SearchRequest&)>& change);

  // Takes over what another program has changed in the open search.
  void Merge(const SearchRequest& base, const SearchRequest& theirs);

  void Name(const std::string& name);
  void Renamed(const std::string& from, const std::string& to);

  bool CanUndo() const { return history_.CanUndo(); }
  bool CanRedo() const { return history_.CanRedo(); }
  void Undo();
  void Redo();

 Q_SIGNALS:
  void Changed();
  void Asked();        // After Changed, when the user expects to see results.
  void LeftUnsaved();  // A search with marks and no name has given way to another.
  void Refused(const QString& reason);

 private:
  SearchRequest FreshRequest(std::vector<Example> query,
                             const std::optional<Weighting>& weighting = {}) const;
  void Add(SearchStep step);
  void Announce();
  void Ask();

  SearchHistory history_;
  std::unordered_map<PictureId, Role> roles_;
  bool weighting_was_last_ = false;
};

}  // namespace akin::ui
