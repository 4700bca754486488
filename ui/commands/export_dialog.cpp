#include "ui/commands/export_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QRadioButton>
#include <unordered_map>
#include <unordered_set>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

enum class ExportForm { kCopies, kLinks, kTable };

// With the pictures of their stacks, and without those that have been marked since.
std::vector<ExportRow> RowsOfHits(std::span<const Hit> hits, const Session& session) {
  std::vector<ExportRow> rows;
  for (const Hit& hit : hits) {
    rows.push_back({hit.picture, hit.score});
    for (const PictureId picture : hit.stacked) rows.push_back({picture});
  }
  std::erase_if(rows,
                [&](const ExportRow& row) { return session.RoleOf(row.picture) != Role::kNone; });
  return rows;
}

std::vector<ExportRow> RowsOfRelevant(const SearchRequest& request) {
  std::vector<ExportRow> rows;
  std::unordered_set<PictureId> seen;
  for (const Role role : {Role::kQuery, Role::kRelevant}) {
    for (const Example& example : ExamplesIn(request, role)) {
      if (example.picture && seen.insert(*example.picture).second)
        rows.push_back({*example.picture});
    }
  }
  return rows;
}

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

ExportSummary Write(Workbench& bench, const std::vector<ExportRow>& rows, ExportForm form,
                    const std::filesystem::path& target) {
  if (form == ExportForm::kTable) {
    ExportCsv(bench.Store(), rows, target, bench.job);
    return {.written = rows.size()};
  }
  std::vector<PictureId> pictures(rows.size());
  std::ranges::transform(rows, pictures.begin(), &ExportRow::picture);
  return ExportFiles(bench.Store(), pictures, target,
                     form == ExportForm::kCopies ? ExportAs::kCopies : ExportAs::kLinks, bench.job);
}

void Report(Notices& notices, const ExportSummary& summary, const std::filesystem::path& target) {
  const QString text =
      ExportDialog::tr("Exported %1 to %2.").arg(PicturesText(summary.written), PathText(target));
  if (summary.skipped.empty()) {
    notices.Inform(text);
    return;
  }
  const SkippedFile& first = summary.skipped.front();
  notices.Warn(ExportDialog::tr("%1 Left out: %2, such as %3: %4")
                   .arg(text, PicturesText(summary.skipped.size()), PathText(first.path),
                        Text(first.reason)));
}

}  // namespace

ExportDialog::ExportDialog(QWidget* window, Backend& backend,
                           const std::vector<PictureId>& selected)
    : QDialog(window), backend_(backend) {
  setWindowTitle(tr("Export"));
  setMinimumWidth(400);
  auto* column = new QVBoxLayout(this);
  const std::span<const Hit> hits = backend.ranker.Shown();
  const std::vector<ExportRow> relevant = RowsOfRelevant(backend.session.Request());
  const auto relevant_and = [&](std::span<const Hit> more) {
    std::vector<ExportRow> rows = RowsOfHits(more, backend.session);
    rows.insert(rows.begin(), relevant.begin(), relevant.end());
    return rows;
  };

  column->addWidget(HeadingLabel(tr("Which pictures")));
  AddSet(tr("The examples and those marked &relevant"), relevant);
  AddSet(tr("Those, and the likely &matches"), relevant_and(backend.ranker.LikelyMatches()));
  AddSet(tr("Those, and &all results shown"), relevant_and(hits));
  AddSet(tr("The &selection"), WithScores(selected, hits));
  if (selected.size() > 1) which_.buttons().back()->setChecked(true);

  column->addSpacing(8);
  column->addWidget(HeadingLabel(tr("As")));
  AddChoice(form_, tr("&Copies in a folder"));
  AddChoice(form_, tr("&Links in a folder"));
  AddChoice(form_, tr("A &table of paths and scores (CSV)"));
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
  const OnPath start = [&backend = backend_, form,
                        rows = sets_[which_.checkedId()]](const std::filesystem::path& target) {
    backend.exports.Post(
        [rows, form, target](Workbench& bench) { return Write(bench, rows, form, target); },
        [&backend, target](const ExportSummary& summary) {
          Report(backend.notices, summary, target);
        });
  };
  if (form == ExportForm::kTable) {
    AskForNewFile(parentWidget(), tr("Export a Table"), tr("pictures.csv"), start);
  } else {
    AskForFolder(parentWidget(), tr("Export to Folder"), start);
  }
}

}  // namespace akin::ui
