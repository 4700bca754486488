#pragma once

#include <QTimer>

#include "core/store/filter/filter.h"
#include "core/store/keywords/keywords.h"
#include "core/store/keywords/stars.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"

namespace akin::ui {

// The collection's keywords and stars, and the user's changes to them.
class Tags : public QObject {
  Q_OBJECT

 public:
  struct Summary {
    FilterStamp stamp;
    std::map<std::string, KeywordCount> keywords;
    std::unordered_map<PictureId, int> stars;
    std::size_t unwritten = 0;  // Pictures.
    bool automatic = false;
    bool short_names = false;
  };
  using Edit = std::function<TagChange(Collection&)>;  // Returns what undoes it.

  Tags(Notices& notices, const Library& library, const Session& session);
  ~Tags() override { editor_.Drain(); }

  const Summary& Current() const { return summary_; }
  int StarsOf(PictureId picture) const;

  // `done` is mentioned if anything changed, with the number of pictures in place of "%1".
  void Change(const Edit& edit, const QString& done);
  // Only for those of the pictures that it is suggested for.
  void AnswerSuggestion(const std::vector<PictureId>& chosen, const std::string& keyword,
                        Decision decision);
  void ChangeWithoutUndo(const std::function<void(Collection&)>& edit);

  // Undo and Redo take turns with those of the search, in the order of the user's actions.
  bool UndoIsNext() const { return IsNext(undo_, session_.CanUndo()); }
  bool RedoIsNext() const { return IsNext(redo_, session_.CanRedo()); }
  void Undo() { Revert(undo_, redo_, tr("Undid the keywords or stars of %1.")); }
  void Redo() { Revert(redo_, undo_, tr("Redid the keywords or stars of %1.")); }

  void WriteSidecars(bool asked_for);
  void SetOption(const char* setting, bool on);
  void SetTeaching(bool teaching);  // Suggestions wait until it ends.

  bool Busy() const;                    // With an edit, or with what follows from one.
  Worker& Editor() { return editor_; }  // Its tasks see every change made before them.
  Worker& Background() { return background_; }

 Q_SIGNALS:
  void Changed();
  void UndoChanged();

 private:
  struct Step {
    std::shared_ptr<TagChange> change;  // Only the editor's thread touches it.
    std::weak_ptr<const void> search;   // Where the open search stood.
    std::size_t position = 0;
  };

  Step StepHere(std::shared_ptr<TagChange> change) const;
  bool IsNext(const std::vector<Step>& steps, bool search_has_one) const;
  void Revert(std::vector<Step>& from, std::vector<Step>& to, const QString& done);
  void AfterEdit();
  void Load(bool even_if_same_stamp);
  void CatchUp();

  Notices& notices_;
  const Library& library_;
  const Session& session_;
  Summary summary_;
  std::vector<Step> undo_;
  std::vector<Step> redo_;
  std::size_t waiting_ = 0;
  bool teaching_ = false;
  QTimer watch_;
  QTimer pause_;
  Worker editor_;
  Worker reader_;
  Worker background_;
};

}  // namespace akin::ui
