#pragma once

#include <QWidget>
#include <vector>

#include "ui/panels/bar.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"
#include "ui/state/updater.h"

class QComboBox;
class QGridLayout;
class QLabel;
class QPushButton;
class QSlider;

namespace akin::ui {

// The feature families as the collection ranks them, the weight each starts from, and its share in
// the present results.
class FeaturesPanel : public QWidget {
  Q_OBJECT

 public:
  FeaturesPanel(Session& session, Ranker& ranker, Updater& updater);

 private:
  struct Row {
    QLabel* name;
    Bar* rating;
    QSlider* weight;
    Bar* share;
  };

  QLayout* NewModeLine();
  QLayout* NewLegend();
  QWidget* NewLearnButton();
  Row NewRow();
  void LearnFrom(LabelSource source, const std::filesystem::path& csv = {});
  void ChooseMode(Weighting::Mode mode);
  void Weigh(std::size_t row, int position);
  void ShowRatings();
  void ShowWeights();
  void ShowShares();

  Session& session_;
  Ranker& ranker_;
  Updater& updater_;
  QComboBox* mode_ = nullptr;
  QPushButton* reset_ = nullptr;
  QLabel* note_;
  QLabel* basis_;
  QWidget* recommendation_ = new QWidget;
  QGridLayout* table_;
  std::vector<Row> rows_;  // In the order of the rating; any further ones are hidden.
};

}  // namespace akin::ui
