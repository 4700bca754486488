#include "ui/panels/features_panel.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QTimer>
#include <QToolButton>

#include "core/index/collection_recommendation.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"
#include "ui/panels/family_text.h"

namespace akin::ui {
namespace {

QVBoxLayout* NewColumn(QWidget* owner, int spacing, int indent = 0) {
  auto* column = new QVBoxLayout(owner);
  column->setContentsMargins(indent, 0, 0, 0);
  column->setSpacing(spacing);
  return column;
}

QLabel* SmallLabel(const QString& text = {}) {
  QLabel* label = QuietLabel(text);
  label->setFont(ScaledFont(label->font(), 0.88));
  return label;
}

}  // namespace

FeaturesPanel::FeaturesPanel(Session& session, const Ranker& ranker, Updater& updater)
    : session_(session),
      ranker_(ranker),
      updater_(updater),
      note_(QuietLabel()),
      learned_(PlainLabel()),
      choice_(SmallLabel()),
      basis_(SmallLabel()),
      rows_(new QVBoxLayout) {
  learned_->setAccessibleName(tr("What was learned"));
  learned_->setMinimumHeight(3 * fontMetrics().lineSpacing());  // So that the rows stay in place.
  learned_->setAlignment(Qt::AlignVCenter);
  auto* headings = new QHBoxLayout;
  headings->setContentsMargins(20, 0, 0, 0);
  headings->setSpacing(6);
  headings->addWidget(SmallLabel(tr("Start from")), 1);
  QLabel* now = SmallLabel(tr("Counts now"));
  now->setFixedWidth(112);
  headings->addWidget(now);
  rows_->setSpacing(5);

  QVBoxLayout* column = NewColumn(controls_, 7);
  column->addLayout(NewPresets());
  column->addWidget(learned_);
  column->addWidget(choice_);
  column->addWidget(NewRule(Qt::Horizontal));
  column->addLayout(headings);
  column->addLayout(rows_);
  column->addSpacing(4);
  column->addLayout(NewModeLine());
  column->addWidget(NewRule(Qt::Horizontal));
  column->addWidget(basis_);
  column->addWidget(NewRateButton(), 0, Qt::AlignLeft);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(note_);
  layout->addWidget(controls_);
  layout->addStretch();

  connect(&ranker, &Ranker::RecommendationChanged, this, [this] {
    // Making them would hold up the first screen, which does not show them.
    if (isVisible() || !listed_.empty()) return MakeRows();
    QTimer::singleShot(std::chrono::milliseconds(500), this, &FeaturesPanel::MakeRows);
  });
  connect(&ranker, &Ranker::Ranked, this, &FeaturesPanel::ShowState);
  connect(&session, &Session::Changed, this, &FeaturesPanel::ShowState);
  MakeRows();
}

QLayout* FeaturesPanel::NewPresets() {
  auto* grid = new QGridLayout;
  grid->setSpacing(4);
  grid->setColumnStretch(0, 13);
  grid->setColumnStretch(1, 14);
  using enum FeatureGroup;
  for (int i = 0; const std::optional<FeatureGroup> group :
                  {std::optional<FeatureGroup>(), {kSubject}, {kColour}, {kComposition}}) {
    auto* button = new QPushButton(group ? SameGroupText(*group) : tr("Alike in any way"));
    button->setCheckable(true);
    button->setFocusPolicy(Qt::TabFocus);
    button->setFont(ScaledFont(font(), 0.92));
    button->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    connect(button, &QPushButton::clicked, this, [this, group] {
      session_.SetWeighting(group ? OnlyGroup(ranker_.CurrentRecommendation(), *group)
                                  : Weighting());
      ShowState();
    });
    presets_[group] = button;
    grid->addWidget(button, i / 2, i % 2);
    ++i;
  }
  return grid;
}

QLayout* FeaturesPanel::NewModeLine() {
  mode_ = new QComboBox;
  mode_->setAccessibleName(tr("Weights"));
  mode_->setFocusPolicy(Qt::TabFocus);
  mode_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  mode_->addItems({tr("Automatic weights"), tr("Recommended only"), tr("My own weights")});
  connect(mode_, &QComboBox::activated, this, [this](int mode) {
    session_.SetWeighting(
        {static_cast<Weighting::Mode>(mode), session_.Request().weighting.custom});
  });
  reset_ = new QToolButton;
  reset_->setText(tr("Reset"));
  reset_->setFocusPolicy(Qt::TabFocus);
  reset_->setToolTip(tr("Go back to automatic weights"));
  connect(reset_, &QToolButton::clicked, this, [this] { session_.SetWeighting({}); });
  auto* line = new QHBoxLayout;
  line->addWidget(mode_, 1);
  line->addWidget(reset_);
  return line;
}

QWidget* FeaturesPanel::NewRateButton() {
  auto* button = new QPushButton(tr("Rate Features By…"));
  button->setToolTip(tr("Tell Akin which of your pictures belong together"));
  auto* menu = new QMenu(button);
  for (const auto& [text, source] : {std::pair(tr("The &Pictures Alone"), LabelSource::kNone),
                                     {tr("My &Folders"), LabelSource::kFolders},
                                     {tr("My &Keywords"), LabelSource::kKeywords},
                                     {tr("My Past &Searches"), LabelSource::kPastSearches}}) {
    menu->addAction(text, this, [this, from = source] { RateBy(from); });
  }
  menu->addAction(tr("A &Table of Labels…"), this, [this] {
    AskForFile(window(), tr("Table of Paths and Labels"), tr("Tables (*.csv *.tsv *.txt)"),
               [this](const std::filesystem::path& csv) { RateBy(LabelSource::kCsv, csv); });
  });
  connect(button, &QPushButton::clicked, menu,
          [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
  return button;
}

void FeaturesPanel::RateBy(LabelSource source, const std::filesystem::path& csv) {
  updater_.Edit([source, csv](WorkerContext& context) {
    const Labels labels = ReadLabels(context.Store(), source, csv);
    return Text(AdoptLabels(context.Store(), labels, context.job).basis);
  });
}

void FeaturesPanel::MakeRows() {
  const Recommendation& recommendation = ranker_.CurrentRecommendation();
  std::vector<FamilyIndex> families(recommendation.families.size());
  std::ranges::transform(recommendation.families, families.begin(), &FamilyRating::family);
  if (std::exchange(listed_, families) == families) return ShowState();

  while (rows_->count() > 0) delete rows_->itemAt(0)->widget();
  group_rows_.clear();
  family_rows_.clear();
  for (const GroupState& group : GroupFamilies(recommendation, {})) {
    auto* details = new QWidget;
    auto* row = group_rows_[group.group] =
        new FeatureRow(GroupName(group.group), GroupTip(group.group), details);
    connect(row, &FeatureRow::WeightChosen, this, [this, id = group.group](float weight) {
      session_.SetWeighting(WithGroupWeight(ranker_.CurrentRecommendation(),
                                            session_.Request().weighting, id, weight));
    });
    rows_->addWidget(row);
    rows_->addWidget(details);
    QVBoxLayout* column = NewColumn(details, 4, 26);
    for (const FamilyState& state : group.families) {
      const FamilyIndex family = state.rating.family;
      column->addWidget(family_rows_[family] =
                            new FeatureRow(FamilyName(family), FamilyTip(family)));
      connect(family_rows_[family], &FeatureRow::WeightChosen, this, [this, family](float weight) {
        session_.SetWeighting(WithFamilyWeight(ranker_.CurrentRecommendation(),
                                               session_.Request().weighting, family, weight));
      });
    }
  }
  QWidget* last = presets_.at(FeatureGroup::kComposition);
  for (int i = 0; i < rows_->count(); ++i) {
    for (QWidget* control : rows_->itemAt(i)->widget()->findChildren<QWidget*>()) {
      if (control->focusPolicy() != Qt::NoFocus) setTabOrder(std::exchange(last, control), control);
    }
  }
  ShowState();
}

void FeaturesPanel::ShowState() {
  const Recommendation& recommendation = ranker_.CurrentRecommendation();
  const Weighting& weighting = session_.Request().weighting;
  const bool weighs = session_.Request().method == Method::kAkin;
  note_->setText(
      listed_.empty()
          ? tr("Once your pictures have been read, this shows what Akin compares them by.")
          : tr("The method chosen under Expert looks at regions alone."));
  note_->setVisible(listed_.empty() || !weighs);
  controls_->setVisible(!listed_.empty());
  controls_->setEnabled(weighs);
  if (listed_.empty()) return;

  const std::vector<FamilyShare>& shares = ranker_.Result().weights;
  const auto if_ranked = [&](float share) {
    return shares.empty() ? std::nullopt : std::optional(share);
  };
  for (const GroupState& group : GroupFamilies(recommendation, weighting, shares)) {
    bool recommended = false;
    for (const auto& [rating, weight, share] : group.families) {
      FeatureRow& row = *family_rows_.at(rating.family);
      row.ShowRating(rating, rating.recommended);
      row.ShowWeight(weight);
      row.ShowShare(if_ranked(share));
      recommended |= rating.recommended;
    }
    FeatureRow& row = *group_rows_.at(group.group);
    row.ShowRating(group.families.front().rating, recommended);
    row.ShowWeight(group.weight);
    row.ShowShare(if_ranked(group.share));
  }
  for (const auto& [group, button] : presets_) {
    button->setChecked(group ? SoleGroupOf(weighting) == group
                             : weighting.mode == Weighting::Mode::kAutomatic);
    button->setEnabled(!group || group_rows_.contains(*group));
  }
  mode_->setCurrentIndex(static_cast<int>(weighting.mode));
  reset_->setEnabled(weighting != Weighting());
  learned_->setText(LearnedText(recommendation, ranker_.Request(), shares));
  learned_->setAccessibleDescription(learned_->text());
  const bool marked = !ranker_.Request().relevant.empty() || !ranker_.Request().irrelevant.empty();
  choice_->setText(weighs && marked ? ChoiceText(ranker_.Result().axes) : QString());
  choice_->setVisible(!choice_->text().isEmpty());
  basis_->setText(tr("Dots rate each feature on your pictures, and ★ recommends it. %1")
                      .arg(Text(recommendation.basis)));
}

}  // namespace akin::ui
