#pragma once

#include <QWidget>
#include <optional>

#include "core/ml/selection/recommendation.h"
#include "ui/panels/bar.h"

class QSlider;
class QToolButton;

namespace akin::ui {

// A group or a family in the Features panel: its name and rating, above the weight that it starts
// from and its share now.
class FeatureRow : public QWidget {
  Q_OBJECT

 public:
  // With `details`, its name is a button that shows and hides them.
  FeatureRow(const QString& name, const QString& tip, QWidget* details = nullptr);

  void ShowRating(const FamilyRating& rating, bool recommended);
  void ShowWeight(float weight);
  void ShowShare(std::optional<float> share);

 Q_SIGNALS:
  void WeightChosen(float weight);

 private:
  class Dots;

  Dots* rating_;
  QSlider* weight_;
  Bar* share_ = new Bar;
};

}  // namespace akin::ui
