#include "ui/panels/why_panel.h"

#include <QGridLayout>
#include <QLabel>
#include <QPainter>

#include "core/search/searcher.h"
#include "ui/base/text.h"
#include "ui/panels/family_text.h"
#include "ui/state/album.h"

namespace akin::ui {

class ImageBox : public QWidget {
 public:
  ImageBox(const QString& name, int height) {
    setAccessibleName(name);
    setFixedHeight(height);
  }

  void Show(QImage image) {
    image_ = std::move(image);
    update();
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::SmoothPixmapTransform);
    QRectF place = Fitted(image_.size(), rect());
    place.moveLeft(0);
    painter.drawImage(place, image_);
  }

 private:
  QImage image_;
};

namespace {

// None does where words alone were asked for.
bool SomeCounted(std::span<const float> regions) {
  return std::ranges::any_of(regions, [](float counted) { return counted > 0; });
}

QImage WithCountingRegionsLit(WorkerContext& context, PictureId picture,
                              std::span<const float> counted) {
  const Example example{.picture = picture};
  QImage image = LoadPreview(context, example).image;
  if (image.isNull() || !SomeCounted(counted)) return image;
  image = image.scaled(512, 512, Qt::KeepAspectRatio, Qt::SmoothTransformation);
  QPainter painter(&image);
  painter.setRenderHint(QPainter::Antialiasing);
  ShowRegionStrengths(painter, image.rect(), LoadRegionShapes(context, example), counted);
  painter.end();
  return image;
}

}  // namespace

struct WhyPanel::Answer {
  Explanation explanation;
  QImage regions;
  Preview closest;
};

WhyPanel::WhyPanel(const Library& library, Ranker& ranker)
    : ranker_(ranker),
      note_(QuietLabel()),
      regions_heading_(HeadingLabel()),
      regions_(new ImageBox(tr("The parts that counted"), 190)),
      closest_(new ImageBox(tr("The closest example or mark"), 110)),
      closest_name_(QuietLabel()),
      worker_(library.File()) {
  auto* table = new QGridLayout;
  for (int row = 0; Line& line : lines_) {
    line = {PlainLabel(), new Bar};
    line.name->setWordWrap(false);
    table->addWidget(line.name, row, 0);
    table->addWidget(line.share, row++, 1);
  }
  table->setColumnMinimumWidth(0, 110);
  closest_name_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

  auto* answer = new QVBoxLayout(answer_);
  answer->setContentsMargins({});
  answer->addWidget(regions_heading_);
  answer->addWidget(regions_);
  answer->addSpacing(10);
  answer->addWidget(HeadingLabel(tr("What spoke for it")));
  answer->addLayout(table);
  answer->addSpacing(10);
  answer->addWidget(HeadingLabel(tr("The example or mark most like it")));
  answer->addWidget(closest_);
  answer->addWidget(closest_name_);
  auto* layout = new QVBoxLayout(this);
  layout->addWidget(note_);
  layout->addWidget(answer_);
  layout->addStretch();

  connect(&ranker, &Ranker::Ranked, this, &WhyPanel::Explain);
  connect(&worker_, &Worker::Failed, this, &WhyPanel::ShowNote);
  answer_->hide();
}

void WhyPanel::SetPicture(std::optional<PictureId> picture) {
  if (std::exchange(picture_, picture) != picture) Explain();
}

void WhyPanel::Explain() {
  worker_.Abandon();
  if (!isVisible()) return;
  if (!picture_ || std::ranges::count(PicturesOf(ranker_.Shown()), *picture_) == 0) {
    ShowNote(tr("Select a result to see why it was found."));
    return;
  }
  worker_.Post(
      [search = ranker_.Prepared(), picture = *picture_](WorkerContext& context) {
        Answer answer{search->Explain(picture)};
        answer.regions = WithCountingRegionsLit(context, picture, answer.explanation.regions);
        answer.closest = LoadPartPreview(context, answer.explanation.most_similar);
        return answer;
      },
      [this](const Answer& answer) { Show(answer); });
}

void WhyPanel::Show(const Answer& answer) {
  const std::vector<FamilyShare>& families = answer.explanation.families;
  for (std::size_t i = 0; i < lines_.size(); ++i) {
    const auto& [name, share] = lines_[i];
    const bool spoke = i < families.size() && families[i].share >= 0.005F;
    name->setVisible(spoke);
    share->setVisible(spoke);
    if (!spoke) continue;
    name->setText(FamilyName(families[i].family));
    name->setToolTip(PlainTooltip(FamilyTip(families[i].family)));
    share->setAccessibleName(name->text());
    share->ShowShare(families[i].share, families.front().share);
  }
  regions_heading_->setText(SomeCounted(answer.explanation.regions)
                                ? tr("The outlined parts counted most")
                                : tr("The picture counted as a whole"));
  regions_->Show(answer.regions);
  closest_->Show(answer.closest.image);
  const std::optional<Picture>& closest = answer.closest.picture;
  const Example& example = answer.explanation.most_similar;
  closest_->setVisible(example.words.empty());
  closest_name_->setText(example.words.empty()
                             ? PathText((closest ? closest->path : example.origin).filename())
                             : QuotedText(example.words));
  note_->hide();
  answer_->show();
}

void WhyPanel::ShowNote(const QString& note) {
  answer_->hide();
  note_->setText(note);
  note_->show();
}

}  // namespace akin::ui
