#include "ui/duplicates/trash_dialog.h"

#include <QBoxLayout>
#include <QDialog>
#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <array>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

class RemovalTable : public QAbstractTableModel {
 public:
  RemovalTable(QObject* owner, std::vector<Removal> listed)
      : QAbstractTableModel(owner), removals(std::move(listed)) {}

  int rowCount(const QModelIndex&) const override { return static_cast<int>(removals.size()); }
  int columnCount(const QModelIndex&) const override { return 3; }

  QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole || orientation != Qt::Horizontal) return {};
    return std::array{QObject::tr("To the Trash"), QObject::tr("Is"), QObject::tr("Kept")}[column];
  }

  QVariant data(const QModelIndex& index, int role) const override {
    const Removal& removal = removals[index.row()];
    if (index.column() == 1) {
      const std::array kinds = {QObject::tr("identical to"), QObject::tr("a copy of"),
                                QObject::tr("a version of"), QObject::tr("in a burst with")};
      return role == Qt::DisplayRole ? kinds[static_cast<int>(removal.kind)] : QVariant();
    }
    const std::filesystem::path& path = (index.column() == 0 ? removal.extra : removal.keeper).path;
    if (role == Qt::ToolTipRole) return PlainTooltip(PathText(path));
    return role == Qt::DisplayRole
               ? PathText(path.filename()) + QChar::LineSeparator + PathText(path.parent_path())
               : QVariant();
  }

  std::vector<Removal> removals;
};

}  // namespace

void AskToTrash(QWidget* window, DuplicateReview& review) {
  std::vector<Removal> removals;
  std::int64_t bytes = 0;
  for (const auto& [extra, keeper, kind] : review.Plan().Entries()) {
    removals.push_back({*extra, *keeper, kind});
    bytes += extra->file_size;
  }
  const QString files = Counted(removals.size(), QObject::tr("1 file"), QObject::tr("%1 files"));
  auto* dialog = new QDialog(window);
  dialog->setWindowTitle(QObject::tr("Move to Trash"));
  auto* table = new QTableView;
  auto* model = new RemovalTable(table, std::move(removals));
  table->setAccessibleName(QObject::tr("Files to move"));
  table->setModel(model);
  table->setSelectionBehavior(QAbstractItemView::SelectRows);
  table->setTabKeyNavigation(false);
  table->setShowGrid(false);
  table->setAlternatingRowColors(true);
  table->verticalHeader()->hide();
  table->verticalHeader()->setDefaultSectionSize(2 * table->fontMetrics().height() + 10);
  QHeaderView* header = table->horizontalHeader();
  header->setDefaultAlignment(Qt::AlignLeft);
  header->setSectionResizeMode(QHeaderView::Stretch);
  header->setSectionResizeMode(1, QHeaderView::ResizeToContents);

  auto* column = new QVBoxLayout(dialog);
  column->addWidget(
      HeadingLabel(QObject::tr("Move %1 (%2) to the Trash?").arg(files, BytesText(bytes))));
  column->addWidget(
      QuietLabel(QObject::tr("Sidecars go with them. Marks and keywords pass to the files that are "
                             "kept. You can undo this.")));
  column->addWidget(table);
  column->addWidget(NewDialogButtons(dialog, QObject::tr("Move to Trash")));
  QObject::connect(dialog, &QDialog::accepted, &review,
                   [model, &review] { review.MoveToTrash(model->removals); });
  dialog->resize(QSize(860, 480).boundedTo(window->size()));
  OpenDialog(dialog);
}

}  // namespace akin::ui
