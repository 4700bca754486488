#include "ui/commands/picture_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>
#include <QMimeData>

#include "core/base/json_paths.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/commands/export_dialog.h"

namespace akin::ui {

PictureCommands::PictureCommands(QWidget* window, Notices& notices, Session& session,
                                 Ranker& ranker, PictureFiles& files, Worker& exports,
                                 const Actions& actions, Workspace& workspace)
    : QObject(window),
      notices_(notices),
      session_(session),
      ranker_(ranker),
      files_(files),
      exports_(exports),
      workspace_(workspace),
      open_with_(new QMenu(tr("&Open With"), window)) {
  OnTrigger(actions.copy, this, [this] {
    files_.WithPaths(workspace_.Chosen(), [this](const Paths& paths) {
      QGuiApplication::clipboard()->setMimeData(NewMimeData(paths));
      Q_EMIT notices_.Mentioned(tr("Copied %1.").arg(PicturesText(paths.size())));
    });
  });
  OnTrigger(actions.copy_path, this, [this] { CopyPaths(); });
  OnTrigger(actions.show_in_file_manager, this, [this] {
    OnFiles({*workspace_.Current()}, [](const Paths& paths) { ShowInFileManager(paths[0]); });
  });
  OnTrigger(actions.export_pictures, this, [this, window] { Export(window); });
  connect(open_with_, &QMenu::aboutToShow, this, &PictureCommands::ListPrograms);

  const auto enable = [this, &actions] {
    const bool chosen = workspace_.CountChosen() > 0;
    actions.copy->setEnabled(chosen);
    actions.copy_path->setEnabled(chosen);
    actions.show_in_file_manager->setEnabled(workspace_.Current().has_value());
    OpenWithMenu()->setEnabled(workspace_.Current().has_value());
    actions.export_pictures->setEnabled(workspace_.InSearch()
                                            ? !IsBlank(session_.Request())
                                            : chosen || workspace_.Grid() != nullptr);
  };
  connect(&workspace, &Workspace::SelectionChanged, this, enable);
  connect(&session, &Session::Changed, this, enable);
  enable();
}

QAction* PictureCommands::OpenWithMenu() const { return open_with_->menuAction(); }

void PictureCommands::Export(QWidget* window) {
  if (!workspace_.InSearch()) {
    ExportSet shown{tr("&All pictures shown")};
    if (const PictureGrid* grid = workspace_.Grid()) {
      for (int row = 0; row < grid->List().rowCount(); ++row)
        shown.rows.push_back({grid->List().At(row).picture});
    }
    OpenDialog(new ExportDialog(window, notices_, exports_,
                                {SelectionToExport(workspace_.Chosen()), std::move(shown)}));
    return;
  }
  ranker_.FetchAllMatches([this, window] {
    std::vector<ExportSet> sets = SearchSetsToExport(session_, ranker_);
    // One result is always selected, for the keys, so a single one says nothing of what is wanted.
    const bool chosen = workspace_.CountChosen() > 1 || workspace_.InViewer();
    sets.insert(chosen ? sets.begin() : sets.end(),
                SelectionToExport(workspace_.Chosen(), ranker_.Shown()));
    OpenDialog(new ExportDialog(window, notices_, exports_, std::move(sets)));
  });
}

void PictureCommands::CopyPaths() {
  files_.WithPaths(workspace_.Chosen(), [this](const Paths& paths) {
    QStringList lines;
    for (const auto& file : paths) lines << Text(PathToJson(file));
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
    Q_EMIT notices_.Mentioned(
        Counted(paths.size(), tr("Copied the path."), tr("Copied %1 paths.")));
  });
}

void PictureCommands::ListPrograms() {
  open_with_->clear();
  open_with_->addAction(tr("No program opens this kind of file"))->setEnabled(false);
  files_.Reader().Post(
      [id = workspace_.Current().value_or(0)](WorkerContext& context) {
        const std::optional<Picture> picture = LoadPicture(context.Store(), id);
        return picture ? ProgramsFor(picture->path) : std::vector<Program>();
      },
      [this](const std::vector<Program>& programs) {
        if (!programs.empty()) open_with_->clear();
        for (const Program& program : programs) {
          open_with_->addAction(WithoutMnemonics(Text(program.name)), this, [this, program] {
            OnFiles(workspace_.Chosen(),
                    [program](const Paths& paths) { OpenWith(program, paths); });
          });
        }
      });
}

void PictureCommands::OnFiles(std::vector<PictureId> pictures,
                              const std::function<void(const Paths&)>& use) {
  files_.WithPaths(std::move(pictures), [this, use](const Paths& paths) {
    files_.Opener().Post([use, paths](WorkerContext&) { use(paths); });
  });
}

}  // namespace akin::ui
