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

PictureCommands::PictureCommands(QWidget* window, Backend& backend, const Actions& actions,
                                 Workspace& workspace)
    : QObject(window),
      backend_(backend),
      workspace_(workspace),
      open_with_(new QMenu(tr("&Open With"), window)) {
  OnTrigger(actions.copy, this, [this] {
    backend_.WithPaths(workspace_.Chosen(), [this](const Paths& files) {
      QGuiApplication::clipboard()->setMimeData(NewMimeData(files));
      Q_EMIT backend_.notices.Mentioned(tr("Copied %1.").arg(PicturesText(files.size())));
    });
  });
  OnTrigger(actions.copy_path, this, [this] { CopyPaths(); });
  OnTrigger(actions.show_in_file_manager, this, [this] {
    OnFiles({*workspace_.Current()}, [](const Paths& files) { ShowInFileManager(files[0]); });
  });
  OnTrigger(actions.export_pictures, this, [this, window] {
    backend_.ranker.FetchAllMatches(
        [this, window] { OpenDialog(new ExportDialog(window, backend_, workspace_.Chosen())); });
  });
  connect(open_with_, &QMenu::aboutToShow, this, &PictureCommands::ListPrograms);

  const auto enable = [this, &actions] {
    const bool chosen = workspace_.CountChosen() > 0;
    actions.copy->setEnabled(chosen);
    actions.copy_path->setEnabled(chosen);
    actions.show_in_file_manager->setEnabled(workspace_.Current().has_value());
    OpenWithMenu()->setEnabled(workspace_.Current().has_value());
    actions.export_pictures->setEnabled(chosen || !IsBlank(backend_.session.Request()));
  };
  connect(&workspace, &Workspace::ChoiceChanged, this, enable);
  connect(&backend.session, &Session::Changed, this, enable);
  enable();
}

QAction* PictureCommands::OpenWithMenu() const { return open_with_->menuAction(); }

void PictureCommands::CopyPaths() {
  backend_.WithPaths(workspace_.Chosen(), [this](const Paths& files) {
    QStringList lines;
    for (const auto& file : files) lines << Text(PathToJson(file));
    QGuiApplication::clipboard()->setText(lines.join(u'\n'));
    Q_EMIT backend_.notices.Mentioned(
        Counted(files.size(), tr("Copied the path."), tr("Copied %1 paths.")));
  });
}

void PictureCommands::ListPrograms() {
  open_with_->clear();
  open_with_->addAction(tr("No program opens this kind of file"))->setEnabled(false);
  backend_.lookups.Post(
      [id = workspace_.Current().value_or(0)](Workbench& bench) {
        const std::optional<Picture> picture = LoadPicture(bench.Store(), id);
        return picture ? ProgramsFor(picture->path) : std::vector<Program>();
      },
      [this](const std::vector<Program>& programs) {
        if (!programs.empty()) open_with_->clear();
        for (const Program& program : programs) {
          open_with_->addAction(WithoutMnemonics(Text(program.name)), this, [this, program] {
            OnFiles(workspace_.Chosen(),
                    [program](const Paths& files) { OpenWith(program, files); });
          });
        }
      });
}

void PictureCommands::OnFiles(std::vector<PictureId> pictures,
                              const std::function<void(const Paths&)>& errand) {
  backend_.WithPaths(std::move(pictures), [this, errand](const Paths& files) {
    backend_.errands.Post([errand, files](Workbench&) { errand(files); });
  });
}

}  // namespace akin::ui
