#pragma once

#include <QWidget>
#include <array>

#include "ui/panels/bar.h"
#include "ui/state/library.h"
#include "ui/state/ranker.h"

class QLabel;

namespace akin::ui {

class ImageBox;

// Why one picture got its place in the present search.
class WhyPanel : public QWidget {
  Q_OBJECT

 public:
  WhyPanel(const Library& library, Ranker& ranker);

  void SetPicture(std::optional<PictureId> picture);

 protected:
  void showEvent(QShowEvent*) override { Explain(); }

 private:
  struct Answer;
  struct Line {
    QLabel* name = nullptr;
    Bar* share = nullptr;
  };

  void Explain();
  void Show(const Answer& answer);
  void ShowNote(const QString& note);

  Ranker& ranker_;
  std::optional<PictureId> picture_;
  QLabel* note_;
  QWidget* answer_ = new QWidget;
  QLabel* regions_heading_;
  ImageBox* regions_;
  ImageBox* closest_;
  QLabel* closest_name_;
  std::array<Line, 5> lines_;
  Worker worker_;
};

}  // namespace akin::ui
