#pragma once

#include <QWidget>
#include <map>

#include "core/search/feature_groups.h"
#include "ui/panels/feature_row.h"
#include "ui/state/ranker.h"
#include "ui/state/updater.h"

class QAbstractButton;
class QComboBox;
class QLabel;
class QToolButton;
class QVBoxLayout;

namespace akin::ui {

// What pictures are compared by: a few groups, each opening to its families, with how the
// collection rates them, the weight they start from and their share in the present results.
class FeaturesPanel : public QWidget {
  Q_OBJECT

 public:
  FeaturesPanel(Session& session, const Ranker& ranker, Updater& updater);

 protected:
  void showEvent(QShowEvent*) override { MakeRows(); }

 private:
  QLayout* NewPresets();
  QLayout* NewModeLine();
  QWidget* NewRateButton();
  void RateBy(LabelSource source, const std::filesystem::path& csv = {});
  void MakeRows();
  void ShowState();

  Session& session_;
  const Ranker& ranker_;
  Updater& updater_;
  QLabel* note_;
  QLabel* learned_;
  QLabel* choice_;
  QLabel* basis_;
  QWidget* controls_ = new QWidget;
  QVBoxLayout* rows_;
  QComboBox* mode_ = nullptr;
  QToolButton* reset_ = nullptr;
  std::map<std::optional<FeatureGroup>, QAbstractButton*> presets_;
  std::vector<FamilyIndex> listed_;  // The families that have rows, best rated first.
  std::map<FeatureGroup, FeatureRow*> group_rows_;
  std::map<FamilyIndex, FeatureRow*> family_rows_;
};

}  // namespace akin::ui
