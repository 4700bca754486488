#include "ui/keywords/tags.h"

#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/pipeline/keywords/suggestions.h"
#include "core/platform/process.h"
#include "core/store/filter/terms.h"
#include "core/store/settings.h"
#include "ui/base/text.h"

namespace akin::ui {

Tags::Tags(Notices& notices, const Library& library, const Session& session)
    : notices_(notices),
      library_(library),
      session_(session),
      editor_(library.File()),
      reader_(library.File()),
      background_(library.File()) {
  watch_.setSingleShot(true);
  pause_.setSingleShot(true);
  pause_.setInterval(1000);
  connect(&watch_, &QTimer::timeout, this, [this] { Load(false); });
  connect(&pause_, &QTimer::timeout, this, &Tags::CatchUp);
  connect(&library, &Library::UpkeepDue, this, [this] { Load(true); });
  connect(&library, &Library::Changed, this, [this] {  // A drive may be back.
    if (summary_.automatic && summary_.unwritten > 0 && !background_.Busy()) WriteSidecars(false);
  });
  background_.Post([](WorkerContext&) { LowerThreadPriority(); });
  for (const Worker* worker : {&editor_, &background_}) {
    connect(worker, &Worker::Failed, &notices, &Notices::Warn);
  }
}

bool Tags::Busy() const {
  return editor_.Busy() || reader_.Busy() || pause_.isActive() || background_.Busy();
}

int Tags::StarsOf(PictureId picture) const {
  const auto found = summary_.stars.find(picture);
  return found == summary_.stars.end() ? 0 : found->second;
}

void Tags::Change(const Edit& edit, const QString& done) {
  const auto change = std::make_shared<TagChange>();
  undo_.push_back(StepHere(change));
  redo_.clear();
  const auto drop_step = [this, change] {
    std::erase_if(undo_, [&](const Step& step) { return step.change == change; });
    Q_EMIT UndoChanged();
  };
  editor_.Post(
      [edit, change](WorkerContext& context) {
        return (*change = edit(context.Store())).CountPictures();
      },
      [this, done, drop_step](std::size_t pictures) {
        if (pictures == 0) {
          drop_step();
        } else if (!done.isEmpty()) {
          Q_EMIT notices_.Mentioned(
              QString(done).replace(done.lastIndexOf("%1"), 2, PicturesText(pictures)));
        }
        AfterEdit();
      },
      [this, drop_step](const QString& problem) {
        drop_step();
        notices_.Warn(problem);
      });
  Q_EMIT UndoChanged();
}

void Tags::AnswerSuggestion(const std::vector<PictureId>& chosen, const std::string& keyword,
                            Decision decision) {
  Change(
      [chosen, keyword, decision](Collection& store) {
        std::vector<PictureId> pictures = chosen;
        KeepPassing(store, TermText("suggested", keyword), pictures);
        return Decide(store, pictures, keyword, decision);
      },
      decision == Decision::kConfirmed ? tr("Accepted for %1.") : tr("Rejected for %1."));
}

void Tags::ChangeWithoutUndo(const std::function<void(Collection&)>& edit) {
  editor_.Post(
      [edit](WorkerContext& context) {
        edit(context.Store());
        return true;
      },
      [this](bool) { AfterEdit(); });
}

Tags::Step Tags::StepHere(std::shared_ptr<TagChange> change) const {
  return {std::move(change), session_.Current().row, session_.Current().search.position};
}

bool Tags::IsNext(const std::vector<Step>& steps, bool search_has_one) const {
  if (steps.empty()) return false;
  const OpenSearch& open = session_.Current();
  return !search_has_one ||
         (steps.back().search.lock() == open.row && steps.back().position == open.search.position);
}

void Tags::Revert(std::vector<Step>& from, std::vector<Step>& to, const QString& done) {
  const std::shared_ptr<TagChange> change = from.back().change;
  from.pop_back();
  to.push_back(StepHere(change));
  editor_.Post(
      [change](WorkerContext& context) {
        return (*change = ApplyChange(context.Store(), *change)).CountPictures();
      },
      [this, done](std::size_t pictures) {
        Q_EMIT notices_.Mentioned(done.arg(PicturesText(pictures)));
        AfterEdit();
      });
  Q_EMIT UndoChanged();
}

void Tags::SetOption(const char* setting, bool on) {
  ChangeWithoutUndo([setting, on](Collection& store) {
    SaveSetting(store, setting, on ? std::optional("on") : std::nullopt);
  });
}

void Tags::SetTeaching(bool teaching) {
  teaching_ = teaching;
  if (!teaching) ChangeWithoutUndo([](Collection&) {});
}

void Tags::AfterEdit() {
  Load(true);
  pause_.start();
}

// What follows from edits, once the user pauses.
void Tags::CatchUp() {
  if (summary_.automatic) WriteSidecars(false);
  if (teaching_) return;
  background_.Post(
      [](WorkerContext& context) {
        UpdateSuggestions(context.Store(), context.job);
        return true;
      },
      [this](bool) { Load(false); });
}

void Tags::WriteSidecars(bool asked_for) {
  background_.Post(
      [](WorkerContext& context) { return akin::WriteSidecars(context.Store(), {}, context.job); },
      [this, asked_for](const SidecarSummary& summary) {
        Load(false);
        const bool same = std::exchange(waiting_, summary.waiting.size()) == summary.waiting.size();
        QStringList problems;
        if (!summary.waiting.empty() && (asked_for || !same)) {
          const SkippedFile& first = summary.waiting.front();
          problems << tr("Changes to %1 wait, such as for %2: %3")
                          .arg(PicturesText(waiting_), PathText(first.path), Text(first.reason));
        }
        if (!summary.rated_elsewhere.empty()) {
          problems << tr("Another program's stars were kept for %1, such as %2.")
                          .arg(PicturesText(summary.rated_elsewhere.size()),
                               PathText(summary.rated_elsewhere.front()));
        }
        const QString done = tr("Wrote the sidecars of %1.").arg(PicturesText(summary.written));
        if (!problems.isEmpty()) {
          notices_.Warn(done + ' ' + problems.join(' '));
        } else if (asked_for) {
          notices_.Inform(done);
        }
      });
}

void Tags::Load(bool even_if_same_stamp) {
  if (!even_if_same_stamp && reader_.Busy()) return;
  reader_.Abandon();
  reader_.Post(
      [even_if_same_stamp, known = summary_.stamp](WorkerContext& context) {
        const Collection& store = context.Store();
        const FilterStamp stamp = LoadFilterStamp(store);
        if (!even_if_same_stamp && stamp == known) return std::optional<Summary>();
        return std::optional<Summary>({stamp, CountKeywords(store), LoadStars(store),
                                       PicturesWithPendingEdits(store).size(),
                                       LoadSetting(store, kAutomaticSidecarsSetting).has_value(),
                                       LoadSetting(store, kShortSidecarsSetting).has_value()});
      },
      [this](std::optional<Summary> summary) {
        if (summary) {
          summary_ = std::move(*summary);
          Q_EMIT Changed();
        }
        watch_.start(std::chrono::milliseconds(500 + library_.Contents().tree.pictures / 50));
      });
}

}  // namespace akin::ui
