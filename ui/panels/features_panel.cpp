#include "ui/panels/features_panel.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QSlider>
#include <QWheelEvent>
#include <array>
#include <cmath>

#include "core/index/collection_recommendation.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"
#include "ui/panels/family_text.h"

namespace akin::ui {
namespace {

// They differ in lightness too.
constexpr std::array kCriterionColours = {QColor(0x7a, 0x55, 0xc7), QColor(0x2f, 0xa8, 0x9a),
                                          QColor(0xeb, 0xb4, 0x3c)};

// The sliders follow the square root, since most weights are small.
constexpr int kSliderEnd = 100;
int PositionOf(float weight) { return qRound(std::sqrt(weight) * kSliderEnd); }
float WeightAt(int position) {
  return static_cast<float>(position * position) / (kSliderEnd * kSliderEnd);
}

std::array<QString, 3> CriterionNames() {
  return {FeaturesPanel::tr("Tells subjects apart"), FeaturesPanel::tr("Steady within a subject"),
          FeaturesPanel::tr("Keeps subjects distinct")};
}

// Scrolling the panel must not change a weight.
class WeightSlider : public QSlider {
 public:
  WeightSlider() : QSlider(Qt::Horizontal) { setFocusPolicy(Qt::StrongFocus); }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

FeaturesPanel::FeaturesPanel(Session& session, Ranker& ranker, Updater& updater)
    : session_(session),
      ranker_(ranker),
      updater_(updater),
      note_(QuietLabel()),
      basis_(QuietLabel()),
      table_(new QGridLayout) {
  const std::array headings = {
      std::pair(tr("Feature"), tr("A star marks those recommended for your pictures.")),
      std::pair(tr("Rating"), tr("How well it sorts your pictures, by three measures.")),
      std::pair(tr("Weight"), tr("What a search starts from. Zero leaves the feature out.")),
      std::pair(tr("Now"),
                tr("Its share in the present results, after learning from your marks."))};
  for (int column = 0; const auto& [heading, tip] : headings) {
    QLabel* label = QuietLabel(heading);
    label->setToolTip(tip);
    table_->addWidget(label, 0, column++);
  }
  table_->setVerticalSpacing(5);
  table_->setHorizontalSpacing(8);
  for (const auto& [column, stretch] : {std::pair(1, 2), {2, 3}, {3, 4}}) {
    table_->setColumnStretch(column, stretch);
  }

  auto* rating = new QVBoxLayout(recommendation_);
  rating->setContentsMargins({});
  rating->setSpacing(10);
  rating->addLayout(NewModeLine());
  rating->addLayout(table_);
  rating->addWidget(NewRule(Qt::Horizontal));
  rating->addLayout(NewLegend());
  rating->addWidget(basis_);
  rating->addWidget(NewLearnButton(), 0, Qt::AlignLeft);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(note_);
  layout->addWidget(recommendation_);
  layout->addStretch();

  connect(&ranker, &Ranker::RecommendationChanged, this, &FeaturesPanel::ShowRatings);
  connect(&ranker, &Ranker::Ranked, this, &FeaturesPanel::ShowShares);
  connect(&session, &Session::Changed, this, &FeaturesPanel::ShowWeights);
  ShowRatings();
}

QLayout* FeaturesPanel::NewModeLine() {
  mode_ = new QComboBox;
  mode_->setAccessibleName(tr("Weights"));
  mode_->addItems({tr("Automatic weights"), tr("Recommended only"), tr("My own weights")});
  connect(mode_, &QComboBox::activated, this,
          [this](int mode) { ChooseMode(static_cast<Weighting::Mode>(mode)); });
  reset_ = new QPushButton(tr("Reset"));
  reset_->setFocusPolicy(Qt::TabFocus);
  reset_->setToolTip(tr("Go back to automatic weights"));
  connect(reset_, &QPushButton::clicked, this, [this] { session_.SetWeighting({}); });
  auto* line = new QHBoxLayout;
  line->addWidget(mode_, 1);
  line->addWidget(reset_);
  return line;
}

QLayout* FeaturesPanel::NewLegend() {
  auto* legend = new QGridLayout;
  legend->setVerticalSpacing(2);
  for (int i = 0; const QString& name : CriterionNames()) {
    auto* swatch = new Bar;
    swatch->setFixedWidth(14);
    swatch->Show({{1, kCriterionColours[i]}});
    legend->addWidget(swatch, i, 0);
    legend->addWidget(QuietLabel(name), i++, 1);
  }
  legend->setColumnStretch(1, 1);
  return legend;
}

QWidget* FeaturesPanel::NewLearnButton() {
  auto* button = new QPushButton(tr("Rate Features By…"));
  button->setToolTip(tr("Tell Akin which of your pictures belong together"));
  auto* menu = new QMenu(button);
  for (const auto& [text, source] : {std::pair(tr("The &Pictures Alone"), LabelSource::kNone),
                                     {tr("My &Folders"), LabelSource::kFolders},
                                     {tr("My Past &Searches"), LabelSource::kPastSearches}}) {
    menu->addAction(text, this, [this, from = source] { LearnFrom(from); });
  }
  menu->addAction(tr("A &Table of Labels…"), this, [this] {
    AskForFile(window(), tr("Table of Paths and Labels"), tr("Tables (*.csv *.tsv *.txt)"),
               [this](const std::filesystem::path& csv) { LearnFrom(LabelSource::kCsv, csv); });
  });
  connect(button, &QPushButton::clicked, menu,
          [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
  return button;
}

FeaturesPanel::Row FeaturesPanel::NewRow() {
  const Row row{PlainLabel(), new Bar, new WeightSlider, new Bar};
  row.name->setWordWrap(false);
  row.weight->setRange(0, kSliderEnd);
  row.weight->setSingleStep(2);
  row.weight->setMinimumWidth(56);
  row.weight->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  connect(row.weight, &QSlider::valueChanged, this,
          [this, index = rows_.size()](int position) { Weigh(index, position); });
  for (int column = 0; QWidget * cell : std::initializer_list<QWidget*>{row.name, row.rating,
                                                                        row.weight, row.share}) {
    table_->addWidget(cell, static_cast<int>(rows_.size()) + 1, column++);
  }
  setTabOrder(rows_.empty() ? static_cast<QWidget*>(reset_) : rows_.back().weight, row.weight);
  return row;
}

void FeaturesPanel::LearnFrom(LabelSource source, const std::filesystem::path& csv) {
  updater_.Edit([source, csv](WorkerContext& context) {
    const Labels labels = ReadLabels(context.Store(), source, csv);
    return Text(AdoptLabels(context.Store(), labels, context.job).basis);
  });
}

void FeaturesPanel::ChooseMode(Weighting::Mode mode) {
  Weighting weighting = session_.Request().weighting;
  weighting.mode = mode;
  session_.SetWeighting(weighting);
}

void FeaturesPanel::Weigh(std::size_t row, int position) {
  const std::vector<FamilyRating>& families = ranker_.CurrentRecommendation().families;
  Weighting weighting = session_.Request().weighting;
  // The other sliders stay where they are.
  if (weighting.mode != Weighting::Mode::kCustom) weighting.custom.clear();
  for (const FamilyRating& rating : families) {
    if (weighting.mode == Weighting::Mode::kRecommendedOnly && !rating.recommended) {
      weighting.custom[std::string(Extractors()[rating.family].key)] = 0;
    }
  }
  weighting.mode = Weighting::Mode::kCustom;
  weighting.custom[std::string(Extractors()[families[row].family].key)] = WeightAt(position);
  session_.SetWeighting(weighting);
}

void FeaturesPanel::ShowRatings() {
  const Recommendation& rating = ranker_.CurrentRecommendation();
  while (rows_.size() < rating.families.size()) rows_.push_back(NewRow());
  for (std::size_t i = 0; i < rows_.size(); ++i) {
    const Row& row = rows_[i];
    const std::array<QWidget*, 4> cells = {row.name, row.rating, row.weight, row.share};
    for (QWidget* cell : cells) cell->setVisible(i < rating.families.size());
    if (i >= rating.families.size()) continue;

    const FamilyRating& family = rating.families[i];
    const QString name = FamilyName(family.family);
    row.name->setText(family.recommended ? name + QStringLiteral(" ★") : name);
    row.name->setToolTip(
        PlainTooltip(FamilyTip(family.family) +
                     (family.recommended ? tr("\n★ Recommended for your pictures.") : "")));
    row.rating->setAccessibleName(tr("Rating of %1").arg(name));
    row.weight->setAccessibleName(tr("Weight of %1").arg(name));
    row.share->setAccessibleName(tr("Share of %1").arg(name));

    const std::array criteria = {family.mutual_information, family.inner_cluster_relation,
                                 family.class_correlation};
    std::vector<BarSegment> segments;
    QStringList lines;
    for (std::size_t c = 0; c < criteria.size(); ++c) {
      segments.push_back({criteria[c] / criteria.size(), kCriterionColours[c]});
      lines << tr("%1: %2").arg(CriterionNames()[c], PercentText(criteria[c]));
    }
    lines << tr("Overall: %1").arg(PercentText(family.vote / criteria.size()));
    row.rating->Show(std::move(segments));
    row.rating->setToolTip(lines.join(u'\n'));
  }
  basis_->setText(Text(rating.basis));
  recommendation_->setVisible(!rating.families.empty());
  ShowWeights();
  ShowShares();
}

void FeaturesPanel::ShowWeights() {
  const std::vector<FamilyRating>& families = ranker_.CurrentRecommendation().families;
  const Weighting& weighting = session_.Request().weighting;
  const bool weighs = session_.Request().method == Method::kAkin;
  note_->setText(
      families.empty()
          ? tr("Once your pictures have been read, this shows what Akin compares them by.")
          : tr("The method chosen under Expert looks at regions alone."));
  note_->setVisible(families.empty() || !weighs);
  recommendation_->setEnabled(weighs);
  mode_->setCurrentIndex(static_cast<int>(weighting.mode));
  reset_->setEnabled(weighting != Weighting());
  for (std::size_t i = 0; i < families.size(); ++i) {
    float weight = families[i].weight;
    const auto own = weighting.custom.find(std::string(Extractors()[families[i].family].key));
    if (weighting.mode == Weighting::Mode::kCustom && own != weighting.custom.end()) {
      weight = own->second;
    }
    if (weighting.mode == Weighting::Mode::kRecommendedOnly && !families[i].recommended) weight = 0;
    const QSignalBlocker quiet(rows_[i].weight);
    rows_[i].weight->setValue(PositionOf(weight));
  }
}

void FeaturesPanel::ShowShares() {
  const std::vector<FamilyRating>& families = ranker_.CurrentRecommendation().families;
  const std::vector<FamilyShare>& shares = ranker_.Result().weights;
  for (std::size_t i = 0; i < families.size(); ++i) {
    const auto found = std::ranges::find(shares, families[i].family, &FamilyShare::family);
    if (shares.empty()) {
      rows_[i].share->Show({}, QStringLiteral("–"));
    } else {
      rows_[i].share->ShowShare(found == shares.end() ? 0 : found->share, shares.front().share);
    }
  }
}

}  // namespace akin::ui
