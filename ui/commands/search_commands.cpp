#include "ui/commands/search_commands.h"

#include "core/search/feature_groups.h"
#include "core/search/searcher.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {

SearchCommands::SearchCommands(QWidget* window, Notices& notices, Session& session,
                               SearchStore& searches, Ranker& ranker, Tags& tags,
                               const Actions& actions, Workspace& workspace)
    : QObject(window),
      window_(window),
      notices_(notices),
      session_(session),
      searches_(searches),
      ranker_(ranker),
      tags_(tags),
      actions_(actions),
      workspace_(workspace) {
  OnTrigger(actions.new_search, this, [&] {
    session.Start({});
    actions.browse->trigger();
  });
  OnTrigger(actions.find_similar, this, [&] { session.Start(ChosenExamples()); });
  for (const auto& [action, group] : {std::pair(actions.same_subject, FeatureGroup::kSubject),
                                      {actions.same_colours, FeatureGroup::kColour},
                                      {actions.same_composition, FeatureGroup::kComposition}}) {
    OnTrigger(action, this, [this, only = group] {
      session_.Start(ChosenExamples(), OnlyGroup(ranker_.CurrentRecommendation(), only));
    });
  }
  OnTrigger(actions.add_to_query, this, [&] { session.Assign(ChosenExamples(), Role::kQuery); });
  OnTrigger(actions.choose_part, this, [&] {
    workspace.ViewCurrent();
    workspace.PictureViewer().TogglePartTool();
  });
  OnTrigger(actions.relevant, this, [this] { Mark(Role::kRelevant); });
  OnTrigger(actions.irrelevant, this, [this] { Mark(Role::kIrrelevant); });
  OnTrigger(actions.unmark, this, [this] { Mark(Role::kNone); });
  OnTrigger(actions.clear_marks, this, [&] { session.ClearMarks(); });
  OnTrigger(actions.refine, this, [&] { session.Refine(); });
  actions.ask_me->setCheckable(true);
  actions.ask_me->setToolTip(tr("Show the pictures whose marks would teach Akin most (A)"));
  OnTrigger(actions.ask_me, this, [&] {
    session.Refine();
    ranker.SetAsking(!ranker.Asking());
    actions.results->trigger();
  });
  connect(&ranker, &Ranker::Ranked, this, &SearchCommands::AnnounceQuestions);
  OnTrigger(actions.undo, this, [&] {
    if (QAction* own = workspace.CurrentView().OwnUndo()) return own->trigger();
    tags.UndoIsNext() ? tags.Undo() : session.Undo();
  });
  OnTrigger(actions.redo, this, [&] { tags.RedoIsNext() ? tags.Redo() : session.Redo(); });
  OnTrigger(actions.save_search, this, [this] { Save(); });
  OnTrigger(actions.move_earlier, this, [&] { workspace.Grid()->MoveSelection(-1); });
  OnTrigger(actions.move_later, this, [&] { workspace.Grid()->MoveSelection(1); });
  actions.fold->setCheckable(true);
  OnTrigger(actions.fold, this,
            [&] { session.Adjust([](SearchRequest& request) { request.fold = !request.fold; }); });
  OnTrigger(actions.toggle_stack, this, [&] {
    PictureGrid& grid = *workspace.Grid();
    grid.GoTo(grid.List().ToggleStack(grid.currentIndex().row()));
  });

  connect(&session, &Session::Changed, this, &SearchCommands::Enable);
  connect(&workspace, &Workspace::SelectionChanged, this, &SearchCommands::Enable);
  connect(&ranker, &Ranker::StatusChanged, this, &SearchCommands::Enable);
  connect(&tags, &Tags::UndoChanged, this, &SearchCommands::Enable);
  Enable();
}

std::vector<Example> SearchCommands::ChosenExamples() const {
  if (workspace_.InViewer()) return {workspace_.PictureViewer().Shown()};
  std::vector<PictureId> pictures = workspace_.Chosen();
  pictures.resize(std::min(pictures.size(), kMostExamples + 1));  // Enough to be refused.
  return AsExamples(pictures);
}

// One picture after another takes one key each.
void SearchCommands::Mark(Role role) {
  const std::vector<PictureId> pictures = workspace_.Chosen();
  if (workspace_.InViewer() && workspace_.PictureViewer().Shown().IsPart()) {
    session_.Assign(ChosenExamples(), role);
  } else if (PictureGrid* grid = workspace_.Grid()) {
    grid->Judge(pictures, role);
  } else {
    session_.Toggle(pictures, role);
  }
  if (pictures.size() == 1 && session_.RoleOf(pictures[0]) != Role::kNone) {
    workspace_.Step(1);
  }
}

void SearchCommands::Save() {
  AskForText(window_, tr("Save as Album"), tr("Name:"), Text(session_.Current().search.name),
             [this](const QString& name) { searches_.SaveAs(name.trimmed().toStdString()); });
}

void SearchCommands::AnnounceQuestions() {
  Ranker& ranker = ranker_;
  if (!ranker.Asking()) {
    Q_EMIT notices_.Withdrawn("questions");
    return;
  }
  const auto leave = [this] { actions_.ask_me->trigger(); };
  Q_EMIT notices_.Raised(
      {.topic = "questions",
       .text = tr("Akin is least sure of these. Mark them, then press Refine for more of them."),
       .choices = {{tr("Back to the Results"), leave}},
       .on_dismissed = leave});
}

void SearchCommands::Enable() {
  const Session& session = session_;
  const SearchRequest& request = session.Request();
  const bool chosen = workspace_.CountChosen() > 0;
  const bool current = workspace_.Current().has_value();
  const bool viewing = workspace_.InViewer();
  actions_.find_similar->setEnabled(chosen || viewing);
  for (QAction* action :
       {actions_.same_subject, actions_.same_colours, actions_.same_composition}) {
    action->setEnabled((chosen || viewing) && ranker_.Searchable() > 0);
  }
  actions_.add_to_query->setEnabled(chosen || viewing);
  actions_.choose_part->setEnabled(current || viewing);
  const PictureGrid* grid = workspace_.Front().Grid();
  actions_.toggle_stack->setEnabled(current && grid != nullptr);
  for (QAction* action : {actions_.move_earlier, actions_.move_later}) {
    action->setEnabled(chosen && grid != nullptr && grid->List().OrderedRows() > 0);
  }
  actions_.fold->setChecked(request.fold);
  actions_.why->setEnabled(current && workspace_.InSearch() && !ranker_.Result().hits.empty());
  for (QAction* action : {actions_.relevant, actions_.irrelevant, actions_.unmark}) {
    action->setEnabled(chosen);
  }
  actions_.clear_marks->setEnabled(!request.relevant.empty() || !request.irrelevant.empty());
  actions_.refine->setEnabled(session.MarksWait() || ranker_.Outdated());
  actions_.ask_me->setEnabled(!ranker_.Result().hits.empty());
  actions_.ask_me->setChecked(ranker_.Asking());
  actions_.save_search->setEnabled(!IsBlank(request));
  const bool own_undo = workspace_.CurrentView().OwnUndo() != nullptr;
  actions_.undo->setEnabled(own_undo || session.CanUndo() || tags_.UndoIsNext());
  actions_.redo->setEnabled(!own_undo && (session.CanRedo() || tags_.RedoIsNext()));
}

}  // namespace akin::ui
