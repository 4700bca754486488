#include "ui/commands/collection_commands.h"

#include <QBoxLayout>
#include <QDialog>
#include <QDialogButtonBox>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>

#include "core/store/backup.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

class SkippedTable : public QAbstractTableModel {
 public:
  SkippedTable(QObject* owner, std::vector<SkippedFile> files)
      : QAbstractTableModel(owner), files_(std::move(files)) {}

  int rowCount(const QModelIndex&) const override { return static_cast<int>(files_.size()); }
  int columnCount(const QModelIndex&) const override { return 2; }

  QVariant headerData(int column, Qt::Orientation, int role) const override {
    if (role != Qt::DisplayRole) return {};
    return column == 0 ? CollectionCommands::tr("File") : CollectionCommands::tr("Reason");
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const SkippedFile& file = files_[index.row()];
    if (role == Qt::ToolTipRole)
      return PlainTooltip(PathText(file.path) + u'\n' + Text(file.reason));
    if (role != Qt::DisplayRole) return {};
    if (index.column() == 1) return Text(file.reason);
    return PathText(file.path.filename()) + QChar::LineSeparator +
           PathText(file.path.parent_path());
  }

 private:
  std::vector<SkippedFile> files_;
};

QString BackupText(const BackupSummary& summary) {
  using Commands = CollectionCommands;
  return Commands::tr("%1 and %2")
      .arg(Counted(summary.folders, Commands::tr("1 folder"), Commands::tr("%1 folders")),
           Counted(summary.searches, Commands::tr("1 search"), Commands::tr("%1 searches")));
}

}  // namespace

CollectionCommands::CollectionCommands(QWidget* window, Notices& notices, const Library& library,
                                       Updater& updater, Worker& exports, const Actions& actions)
    : QObject(window),
      window_(window),
      notices_(notices),
      library_(library),
      updater_(updater),
      exports_(exports) {
  OnTrigger(actions.update, this, [this] { updater_.Update(); });
  OnTrigger(actions.skipped_files, this, [this] { ShowSkipped(); });
  OnTrigger(actions.export_backup, this, [this] {
    AskForNewFile(window_, tr("Back Up Folders and Searches"), tr("akin-backup.json"),
                  [this](const std::filesystem::path& file) { BackUp(file); });
  });
  OnTrigger(actions.import_backup, this, [this] {
    AskForFile(window_, tr("Restore from a Backup"), tr("Akin backups (*.json)"),
               [this](const std::filesystem::path& file) { Restore(file); });
  });
  connect(&library, &Library::Changed, this, [this, &actions] {
    actions.skipped_files->setEnabled(!library_.Contents().skipped.empty());
  });
}

void CollectionCommands::ShowSkipped() {
  auto* dialog = new QDialog(window_);
  dialog->setWindowTitle(tr("Skipped Files"));
  auto* table = new QTableView;
  table->setAccessibleName(dialog->windowTitle());
  table->setModel(new SkippedTable(table, library_.Contents().skipped));
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setTabKeyNavigation(false);
  table->setShowGrid(false);
  table->setAlternatingRowColors(true);
  table->verticalHeader()->hide();
  table->verticalHeader()->setDefaultSectionSize(3 * table->fontMetrics().height() + 4);
  table->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  table->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);

  auto* column = new QVBoxLayout(dialog);
  column->addWidget(
      PlainLabel(tr("These could not be read. Each is tried again when it changes.")));
  column->addWidget(table);
  column->addWidget(NewDialogButtons(dialog, tr("Try Again Now")));
  connect(dialog, &QDialog::accepted, this, [this] { updater_.Update(Updater::Skipped::kRetry); });
  dialog->resize(860, 460);
  OpenDialog(dialog);
}

void CollectionCommands::BackUp(const std::filesystem::path& file) {
  exports_.Post(
      [file](WorkerContext& context) { return ExportBackup(context.Store(), file); },
      [this, file](const BackupSummary& summary) {
        notices_.Inform(tr("Backed up %1 to %2.").arg(BackupText(summary), PathText(file)));
      });
}

void CollectionCommands::Restore(const std::filesystem::path& file) {
  updater_.Edit([file](WorkerContext& context) {
    return tr("Restored %1 that were not here.")
        .arg(BackupText(ImportBackup(context.Store(), file)));
  });
}

}  // namespace akin::ui
