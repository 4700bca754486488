#pragma once

#include <QTreeWidget>

#include "ui/keywords/tags.h"
#include "ui/keywords/teaching.h"

namespace akin::ui {

// Every keyword with its number of pictures. Below a taught one, a row counts its suggestions.
class KeywordTree : public QTreeWidget {
  Q_OBJECT

 public:
  KeywordTree(Tags& tags, Teaching& teaching);

  QSize sizeHint() const override { return {100, 60}; }
  QSize minimumSizeHint() const override { return {0, 20}; }

 Q_SIGNALS:
  void FilterWanted(const QString& filter);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  void Fill();
  void ShowMenu(QPoint point);

  Tags& tags_;
  Teaching& teaching_;
  std::map<std::string, KeywordCount> shown_;
};

}  // namespace akin::ui
