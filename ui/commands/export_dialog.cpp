#include "ui/commands/export_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QRadioButton>
#include <QSettings>
#include <unordered_map>

#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/state/album.h"

namespace akin::ui {
namespace {

enum class ExportForm { kCopies, kLinks, kTable, kForOthers };

std::vector<ExportRow> WithScores(const std::vector<PictureId>& pictures,
                                  std::span<const Hit> hits) {
  std::unordered_map<PictureId, std::optional<float>> scores;
  for (const Hit& hit : hits) scores[hit.picture] = hit.score;
  std::vector<ExportRow> rows;
  rows.reserve(pictures.size());
  for (const PictureId picture : pictures) {
    rows.push_back({picture, scores.contains(picture) ? scores[picture] : std::nullopt});
  }
  return rows;
}

ExportSummary Write(WorkerContext& context, const std::vector<ExportRow>& rows, ExportForm form,
                    const ShareOptions& share, const std::filesystem::path& target) {
  if (form == ExportForm::kTable) {
    ExportCsv(context.Store(), rows, target, context.job);
    return {.written = rows.size()};
  }
  std::vector<PictureId> pictures(rows.size());
  std::ranges::transform(rows, pictures.begin(), &ExportRow::picture);
  if (form == ExportForm::kForOthers) {
    return ExportForOthers(context.Store(), pictures, target, share, context.job);
  }
  return ExportFiles(context.Store(), pictures, target,
                     form == ExportForm::kCopies ? ExportAs::kCopies : ExportAs::kLinks,
                     context.job);
}

void Report(Notices& notices, Worker& exports, const ExportSummary& summary,
            const std::filesystem::path& target) {
  const QString text =
      ExportDialog::tr("Exported %1 to %2.").arg(PicturesText(summary.written), PathText(target));
  if (summary.skipped.empty()) {
    const auto show = [&exports, target] {
      exports.Post([target](WorkerContext&) { ShowInFileManager(target); });
    };
    Q_EMIT notices.Raised({.topic = "news",
                           .text = text,
                           .choices = {{ExportDialog::tr("Show in File Manager"), show}}});
    return;
  }
  const SkippedFile& first = summary.skipped.front();
  notices.Warn(ExportDialog::tr("%1 Left out: %2, such as %3: %4")
                   .arg(text, PicturesText(summary.skipped.size()), PathText(first.path),
                        Text(first.reason)));
}

}  // namespace

ExportSet SelectionToExport(const std::vector<PictureId>& selected, std::span<const Hit> hits) {
  return {ExportDialog::tr("The &selection"), WithScores(selected, hits)};
}

std::vector<ExportSet> SearchSetsToExport(const Session& session, const Ranker& ranker) {
  const std::vector<ExportRow> relevant = WithScores(KeptPictures(session.Request()), {});
  const auto relevant_and = [&](std::span<const Hit> hits) {
    std::vector<ExportRow> rows = relevant;
    for (const ExportRow& row : WithScores(PicturesOf(hits), hits)) {
      if (session.RoleOf(row.picture) == Role::kNone) rows.push_back(row);
    }
    return rows;
  };
  return {
      {ExportDialog::tr("The examples and those marked &relevant"), relevant},
      {ExportDialog::tr("Those, and the likely &matches"), relevant_and(ranker.LikelyMatches())},
      {ExportDialog::tr("Those, and &all results shown"), relevant_and(ranker.Shown())}};
}

ExportDialog::ExportDialog(QWidget* window, Notices& notices, Worker& exports,
                           std::vector<ExportSet> sets)
    : QDialog(window), notices_(notices), exports_(exports) {
  setWindowTitle(tr("Export"));
  setMinimumWidth(400);
  auto* column = new QVBoxLayout(this);
  column->addWidget(HeadingLabel(tr("Which pictures")));
  for (ExportSet& set : sets) AddSet(set.name, std::move(set.rows));

  column->addSpacing(8);
  column->addWidget(HeadingLabel(tr("As")));
  AddChoice(form_, tr("&Copies in a folder"));
  AddChoice(form_, tr("&Links in a folder"));
  AddChoice(form_, tr("A &table of paths and scores (CSV)"));
  AddChoice(form_, tr("For &other people"));
  column->addWidget(share_);
  share_->setEnabled(false);
  connect(form_.buttons().back(), &QAbstractButton::toggled, share_, &QWidget::setEnabled);
  if (QAbstractButton* last = form_.button(QSettings().value("export/form").toInt()))
    last->setChecked(true);
  column->addSpacing(8);
  column->addWidget(QuietLabel(tr("No file is ever overwritten.")));
  column->addWidget(NewDialogButtons(this, tr("Export…")));
  connect(this, &QDialog::accepted, this, &ExportDialog::AskWhere);
}

void ExportDialog::AddSet(const QString& name, std::vector<ExportRow> rows) {
  AddChoice(which_, tr("%1 (%2)").arg(name, CountText(rows.size())), !rows.empty());
  sets_.push_back(std::move(rows));
}

void ExportDialog::AddChoice(QButtonGroup& group, const QString& text, bool enabled) {
  auto* button = new QRadioButton(text);
  group.addButton(button, static_cast<int>(group.buttons().size()));
  layout()->addWidget(button);
  button->setEnabled(enabled);
  if (enabled && group.checkedButton() == nullptr) button->setChecked(true);
}

void ExportDialog::AskWhere() {
  if (which_.checkedId() < 0) return;
  const auto form = static_cast<ExportForm>(form_.checkedId());
  QSettings().setValue("export/form", form_.checkedId());
  share_->Remember();
  const OnPath start = [&exports = exports_, &notices = notices_, form, share = share_->Options(),
                        rows = sets_[which_.checkedId()]](const std::filesystem::path& target) {
    exports.Post([rows, form, share, target](
                     WorkerContext& context) { return Write(context, rows, form, share, target); },
                 [&notices, &exports, target](const ExportSummary& summary) {
                   Report(notices, exports, summary, target);
                 });
  };
  if (form == ExportForm::kTable) {
    AskForNewFile(parentWidget(), tr("Export a Table"), tr("pictures.csv"), start);
  } else if (form == ExportForm::kForOthers && share_->Options().as_zip) {
    AskForNewFile(parentWidget(), tr("Export a ZIP File"), tr("pictures.zip"), start);
  } else {
    AskForFolder(parentWidget(), tr("Export to Folder"), start);
  }
}

}  // namespace akin::ui
