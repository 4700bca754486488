#pragma once

#include <QCompleter>
#include <QLineEdit>
#include <QStringListModel>

#include "ui/base/worker.h"

namespace akin::ui {

// Offers ways to end the last part of the text in the box, as the user types.
class FilterCompleter : public QCompleter {
  Q_OBJECT

 public:
  FilterCompleter(QLineEdit* box, const std::filesystem::path& collection_file);

  bool HasChoice() const;  // The user has moved to one of the offers, so Enter takes it.
  void Close();

 private:
  void Offer(const QString& text);
  void Take(const QString& term);

  QLineEdit* box_;
  QStringListModel offers_;
  QString before_;  // The text without its last part.
  Worker worker_;
};

}  // namespace akin::ui
