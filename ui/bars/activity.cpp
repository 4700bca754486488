#include "ui/bars/activity.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>

#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

QString StageText(Stage stage) {
  switch (stage) {
    case Stage::kListing:
      return Activity::tr("Looking through folders");
    case Stage::kReading:
      return Activity::tr("Reading pictures");
    case Stage::kTraining:
      return Activity::tr("Learning what your pictures are like");
    case Stage::kEncoding:
      return Activity::tr("Preparing for search");
    case Stage::kEmbedding:
      return Activity::tr("Recognising subjects");
    case Stage::kComparing:
      return Activity::tr("Looking for duplicates");
    case Stage::kRecommending:
    case Stage::kEvaluating:
      return Activity::tr("Rating features");
    case Stage::kDownloading:
      return Activity::tr("Downloading the image model");
    case Stage::kExporting:
      return Activity::tr("Exporting");
  }
  return {};
}

QString TimeLeftText(double seconds) {
  const int minutes = qRound(seconds / 60);
  if (seconds < 90) return Activity::tr("%1\u00a0s left").arg(qCeil(seconds / 5) * 5);
  if (minutes < 90) return Activity::tr("%1\u00a0min left").arg(minutes);
  return Activity::tr("%1\u00a0h %2\u00a0min left").arg(minutes / 60).arg(minutes % 60);
}

}  // namespace

Activity::Activity(Worker& worker, QString name, Controls controls)
    : worker_(worker),
      name_(std::move(name)),
      controls_(std::move(controls)),
      words_(PlainLabel()),
      bar_(new QProgressBar) {
  setAccessibleName(name_);
  words_->setFont(ScaledFont(font(), 0.88));
  words_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  bar_->setAccessibleName(name_);
  bar_->setTextVisible(false);
  bar_->setFixedHeight(7);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(10, 6, 4, 2);
  column->setSpacing(0);
  auto* row = new QHBoxLayout;
  column->addWidget(words_);
  column->addLayout(row);
  row->addWidget(bar_, 1);
  row->addSpacing(4);
  if (controls_.set_paused) {
    pause_ = NewAction(this, tr("Pause"), {Glyph::kPause}, [this] {
      controls_.set_paused(!controls_.is_paused());
      Tick();
    });
    row->addWidget(NewButton(pause_));
  }
  row->addWidget(NewButton(NewAction(this, tr("Cancel"), {Glyph::kCross}, controls_.cancel)));
  hide();

  clock_.start();
  timer_.setInterval(350);
  connect(&timer_, &QTimer::timeout, this, &Activity::Tick);
  connect(&worker, &Worker::BusyChanged, this, [this] {
    samples_.clear();
    if (worker_.Busy()) {
      timer_.start();
    } else {
      timer_.stop();
      hide();
    }
  });
}

void Activity::Tick() {
  constexpr int kSteps = 1000;
  const std::optional<Progress> progress = worker_.LatestProgress();
  const bool paused = pause_ != nullptr && controls_.is_paused();
  if (paused) samples_.clear();
  const QString text = progress ? Describe(*progress) : name_;
  words_->setText(paused ? tr("Paused. %1").arg(text) : text);
  const bool counted = progress && progress->total > 0;
  bar_->setMaximum(counted || paused ? kSteps : 0);
  bar_->setValue(counted ? static_cast<int>(progress->done * kSteps / progress->total) : 0);
  if (pause_ != nullptr) {
    pause_->setText(paused ? tr("Resume") : tr("Pause"));
    pause_->setIcon(Icon(paused ? Glyph::kResume : Glyph::kPause));
  }
  show();
}

double Activity::Rate(const Progress& progress) {
  constexpr qint64 kLeastSpan = 1000;
  constexpr qint64 kMostSpan = 20'000;
  if (std::exchange(stage_, progress.stage) != progress.stage ||
      (!samples_.empty() && samples_.back().done > progress.done)) {
    samples_.clear();
  }
  samples_.push_back({clock_.elapsed(), progress.done});
  const auto span = [this] { return samples_.back().milliseconds - samples_.front().milliseconds; };
  while (span() > kMostSpan) samples_.pop_front();
  return span() < kLeastSpan ? 0 : 1000.0 * (progress.done - samples_.front().done) / span();
}

QString Activity::Describe(const Progress& progress) {
  const auto& [stage, done, total, models] = progress;
  const double rate = Rate(progress);
  if (stage == Stage::kTraining || stage == Stage::kRecommending) return StageText(stage);
  const auto amount = [bytes = stage == Stage::kDownloading](double count) {
    return bytes ? BytesText(qRound64(count)) : CountText(qRound64(count));
  };
  QStringList parts = {total > 0 ? tr("%1 of %2").arg(amount(done), amount(total)) : amount(done)};
  if (rate >= 0.5) parts << tr("%1 a second").arg(amount(rate));
  if (rate > 0 && total > done) parts << TimeLeftText((total - done) / rate);
  return tr("%1: %2").arg(
      models.empty() ? StageText(stage) : tr("Reading with %1").arg(Text(models)),
      parts.join(QStringLiteral(", ")));
}

}  // namespace akin::ui
