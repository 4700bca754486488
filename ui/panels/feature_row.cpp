#include "ui/panels/feature_row.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>
#include <QSlider>
#include <QToolButton>
#include <QWheelEvent>
#include <cmath>

#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

// The sliders follow the square root, since most weights are small.
constexpr int kSliderEnd = 100;

// Scrolling the panel must not change a weight.
class WeightSlider : public QSlider {
 public:
  WeightSlider() : QSlider(Qt::Horizontal) { setFocusPolicy(Qt::TabFocus); }

 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

}  // namespace

// A rating out of five, after a star if it is recommended.
class FeatureRow::Dots : public QWidget {
 public:
  static constexpr int kCount = 5;

  void Show(int lit, bool star) {
    lit_ = lit;
    star_ = star;
    update();
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    constexpr int kStep = 10;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const int left = width() - kCount * kStep;
    painter.setPen(kWarningColour);
    if (star_)
      painter.drawText(QRect(0, 0, left - 2, height()), Qt::AlignRight | Qt::AlignVCenter,
                       QStringLiteral("★"));
    painter.setPen(Qt::NoPen);
    for (int i = 0; i < kCount; ++i) {
      painter.setBrush(i < lit_ ? palette().placeholderText().color() : WithAlpha(Qt::gray, 70));
      painter.drawEllipse(QPointF(left + (i + 0.6) * kStep, height() / 2.0), 3.2, 3.2);
    }
  }

 private:
  int lit_ = 0;
  bool star_ = false;
};

FeatureRow::FeatureRow(const QString& name, const QString& tip, QWidget* details)
    : rating_(new Dots), weight_(new WeightSlider) {
  QWidget* title = nullptr;
  if (details != nullptr) {
    QAction* open = NewAction(this, name, {Glyph::kNext});
    OnTrigger(open, details, [open, details] {
      details->setHidden(!details->isHidden());
      open->setIcon(Icon(details->isHidden() ? Glyph::kNext : Glyph::kDown));
    });
    details->hide();
    QToolButton* button = NewButton(open, Qt::ToolButtonTextBesideIcon);
    open->setToolTip(PlainTooltip(tip));
    button->setAccessibleDescription(tip);
    button->setIconSize({12, 12});
    button->setFont(ScaledFont(font(), 1, true));
    title = button;
  } else {
    QLabel* label = PlainLabel(name);
    label->setWordWrap(false);
    label->setIndent(4);
    label->setToolTip(PlainTooltip(tip));
    title = label;
  }
  rating_->setAccessibleName(tr("Rating of %1").arg(name));
  rating_->setFixedWidth(70);
  weight_->setAccessibleName(tr("Weight of %1").arg(name));
  weight_->setToolTip(tr("What a search starts from. Zero leaves it out."));
  weight_->setRange(0, kSliderEnd);
  weight_->setSingleStep(2);
  weight_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  share_->setAccessibleName(tr("Share of %1").arg(name));
  share_->setToolTip(tr("Its share in the present results, after learning from your marks."));
  share_->setFixedWidth(112);
  connect(weight_, &QSlider::valueChanged, this, [this](int position) {
    Q_EMIT WeightChosen(static_cast<float>(position * position) / (kSliderEnd * kSliderEnd));
  });

  auto* grid = new QGridLayout(this);
  grid->setContentsMargins({});
  grid->setVerticalSpacing(0);
  grid->setHorizontalSpacing(6);
  grid->addWidget(title, 0, 0, 1, 3, Qt::AlignLeft);
  grid->addWidget(rating_, 0, 2, Qt::AlignRight);
  grid->addWidget(weight_, 1, 1);
  grid->addWidget(share_, 1, 2);
  grid->setColumnMinimumWidth(0, details != nullptr ? 12 : 0);
  grid->setColumnStretch(1, 1);
}

void FeatureRow::ShowRating(const FamilyRating& rating, bool recommended) {
  constexpr int kCriteria = 3;
  const int lit = std::max(1, qRound(rating.vote / kCriteria * Dots::kCount));
  QStringList lines = {
      tr("Rated %1 of %2 on your pictures").arg(lit).arg(Dots::kCount),
      tr("Tells subjects apart: %1").arg(PercentText(rating.mutual_information)),
      tr("Steady within a subject: %1").arg(PercentText(rating.inner_cluster_relation)),
      tr("Keeps subjects distinct: %1").arg(PercentText(rating.class_correlation))};
  if (recommended) lines << tr("★ Recommended");
  rating_->Show(lit, recommended);
  rating_->setToolTip(lines.join(u'\n'));
  rating_->setAccessibleDescription(rating_->toolTip());
}

void FeatureRow::ShowWeight(float weight) {
  const QSignalBlocker quiet(weight_);
  weight_->setValue(weight > 0 ? std::max(1, qRound(std::sqrt(weight) * kSliderEnd)) : 0);
}

void FeatureRow::ShowShare(std::optional<float> share) {
  share ? share_->ShowShare(*share, 1) : share_->Show(0, QStringLiteral("–"));
}

}  // namespace akin::ui
