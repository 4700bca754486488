#pragma once

#include <QButtonGroup>
#include <QDialog>

#include "core/pipeline/export.h"
#include "ui/state/backend.h"

namespace akin::ui {

// Asks which pictures to export and in what form, then where, and starts the export.
class ExportDialog : public QDialog {
  Q_OBJECT

 public:
  ExportDialog(QWidget* window, Backend& backend, const std::vector<PictureId>& selected);

 private:
  void AddSet(const QString& name, std::vector<ExportRow> rows);
  void AddChoice(QButtonGroup& group, const QString& text, bool enabled = true);
  void AskWhere();

  Backend& backend_;
  std::vector<std::vector<ExportRow>> sets_;
  QButtonGroup which_;
  QButtonGroup form_;
};

}  // namespace akin::ui
