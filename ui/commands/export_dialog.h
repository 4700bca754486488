#pragma once

#include <QButtonGroup>
#include <QDialog>

#include "core/pipeline/export.h"
#include "ui/keywords/share_options_box.h"
#include "ui/state/notices.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"

namespace akin::ui {

struct ExportSet {
  QString name;
  std::vector<ExportRow> rows;
};

ExportSet SelectionToExport(const std::vector<PictureId>& selected, std::span<const Hit> hits = {});
std::vector<ExportSet> SearchSetsToExport(const Session& session, const Ranker& ranker);

// Asks which pictures to export and in what form, then where, and starts the export.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  // The first set that is not empty is preselected.
  ExportDialog(QWidget* window, Notices& notices, Worker& exports, std::vector<ExportSet> sets);

 private:
  void AddSet(const QString& name, std::vector<ExportRow> rows);
  void AddChoice(QButtonGroup& group, const QString& text, bool enabled = true);
  void AskWhere();

  Notices& notices_;
  Worker& exports_;
  std::vector<std::vector<ExportRow>> sets_;
  QButtonGroup which_;
  QButtonGroup form_;
  ShareOptionsBox* share_ = new ShareOptionsBox;
};

}  // namespace akin::ui
