#include "ui/panels/expert_panel.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QHeaderView>
#include <QLabel>
#include <QTreeWidget>

#include "ui/base/text.h"
#include "ui/panels/axis_list.h"
#include "ui/panels/family_text.h"

namespace akin::ui {

ExpertPanel::ExpertPanel(const Library& library, Session& session, Ranker& ranker,
                         Thumbnails& thumbnails)
    : session_(session),
      ranker_(ranker),
      method_(new QComboBox),
      summary_(QuietLabel()),
      vote_(new QTreeWidget) {
  method_->setAccessibleName(tr("Method"));
  method_->addItems({tr("Akin: all families"), tr("Combined axes (Li, Dai and Xu)"),
                     tr("Parallel axes (Jiang et al.)")});
  connect(method_, &QComboBox::activated, this, [this](int method) {
    session_.Adjust(
        [method](SearchRequest& request) { request.method = static_cast<Method>(method); });
  });

  vote_->setAccessibleName(tr("Vote"));
  vote_->setRootIsDecorated(false);
  vote_->setSelectionMode(QAbstractItemView::NoSelection);
  vote_->setHeaderLabels({tr("Family"), tr("MI"), tr("ICR"), tr("PPMC"), tr("Vote")});
  for (int column = 1; const QString& name :
                       {tr("Mutual information"), tr("Inner-cluster relation"),
                        tr("Pearson's correlation between classes"), tr("The sum of the three")}) {
    vote_->headerItem()->setToolTip(column++, name);
  }
  vote_->header()->setStretchLastSection(false);
  vote_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  vote_->header()->setSectionResizeMode(0, QHeaderView::Stretch);

  auto* layout = new QVBoxLayout(this);
  layout->addWidget(HeadingLabel(tr("Method")));
  layout->addWidget(method_);
  layout->addSpacing(6);
  layout->addWidget(HeadingLabel(tr("Selected axes")));
  layout->addWidget(summary_);
  layout->addWidget(new AxisList(library, ranker, thumbnails), 5);
  layout->addSpacing(6);
  layout->addWidget(HeadingLabel(tr("Vote, each criterion from 0 to 1")));
  layout->addWidget(vote_, 2);

  connect(&session, &Session::Changed, this,
          [this] { method_->setCurrentIndex(static_cast<int>(session_.Request().method)); });
  connect(&ranker, &Ranker::Ranked, this, &ExpertPanel::ShowRound);
  connect(&ranker, &Ranker::RecommendationChanged, this, &ExpertPanel::ShowVote);
  ShowRound();
}

void ExpertPanel::ShowRound() {
  const std::vector<SelectedAxis>& axes = ranker_.Result().axes;
  const auto combined = std::ranges::count(axes, true, &SelectedAxis::combined);
  summary_->setText(
      axes.empty()
          ? tr("None yet. Boosting begins once there are enough marks of both kinds.")
          : tr("%1 original and %2 combined.").arg(std::ssize(axes) - combined).arg(combined));
}

void ExpertPanel::ShowVote() {
  vote_->clear();
  for (const FamilyRating& rating : ranker_.CurrentRecommendation().families) {
    QStringList cells = {Text(Extractors()[rating.family].key)};
    for (const float value : {rating.mutual_information, rating.inner_cluster_relation,
                              rating.class_correlation, rating.vote}) {
      cells << QLocale().toString(value, 'f', 2);
    }
    (new QTreeWidgetItem(vote_, cells))->setToolTip(0, FamilyName(rating.family));
  }
}

}  // namespace akin::ui
