#pragma once

#include <QWidget>
#include <vector>

#include "ui/panels/bar.h"
#include "ui/state/backend.h"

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
  explicit FeaturesPanel(Backend& backend);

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
  void ShowAdvice();
  void ShowWeights();
  void ShowShares();

  Backend& backend_;
  QComboBox* mode_ = nullptr;
  QPushButton* reset_ = nullptr;
  QLabel* note_;
  QLabel* basis_;
  QWidget* recommendation_ = new QWidget;
  QGridLayout* table_;
  std::vector<Row> rows_;  // In the order of the advice; any further ones are hidden.
};

}  // namespace akin::ui
