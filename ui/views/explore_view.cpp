#include "ui/views/explore_view.h"

#include <QListView>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "core/search/searcher.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

// A typical region is often a piece of a thing, which its surroundings make recognisable.
Example WithSurroundings(Example example) {
  constexpr double kMargin = 0.1;
  const QRectF box = ToRect(example.area.value_or(Area()));
  example.area = ToArea(box.adjusted(-kMargin, -kMargin, kMargin, kMargin) & QRectF(0, 0, 1, 1));
  return example;
}

}  // namespace

class ExploreView::Delegate : public QStyledItemDelegate {
 public:
  explicit Delegate(ExploreView* view) : QStyledItemDelegate(view), view_(*view) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return view_.list_->gridSize();
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    constexpr int kMargin = 7;
    constexpr int kRadius = 10;
    const int side = (option.rect.width() - 2 * kMargin - 1) / 2;
    const QRect card(option.rect.topLeft() + QPoint(kMargin, kMargin),
                     QSize(2 * side + 1, 2 * side + 1));
    for (int i = 0; const Example& example : view_.things_[index.row()].examples) {
      const QRect box(card.topLeft() + QPoint(i % 2, i / 2) * (side + 1), QSize(side, side));
      PaintThumbnail(
          *painter, box,
          view_.thumbnails_.Find(WithSurroundings(example), box.size() * view_.devicePixelRatio()));
      ++i;
    }
    QPainterPath corners;
    corners.addRect(card);
    corners.addRoundedRect(card, kRadius, kRadius);
    painter->setRenderHint(QPainter::Antialiasing);
    painter->fillPath(corners, option.palette.base());
    if (!(option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus))) return;
    painter->setPen(QPen(kAccentColour, 3));
    painter->setBrush(Qt::NoBrush);
    painter->drawRoundedRect(card.adjusted(-3, -3, 3, 3), kRadius + 3, kRadius + 3);
  }

 private:
  ExploreView& view_;
};

ExploreView::ExploreView(const std::filesystem::path& collection_file, Session& session,
                         Ranker& ranker)
    : ranker_(ranker),
      list_(new QListView),
      thumbnails_(collection_file, 64, Thumbnails::Scaling::kCrop),
      worker_(collection_file) {
  list_->setAccessibleName(tr("Things that recur"));
  list_->setModel(&names_);
  list_->setItemDelegate(new Delegate(this));
  list_->setFlow(QListView::LeftToRight);
  list_->setWrapping(true);
  list_->setFrameShape(QFrame::NoFrame);
  list_->setBackgroundRole(QPalette::Base);
  list_->viewport()->setAutoFillBackground(false);  // The view's own words show through.
  list_->setEditTriggers(QListView::NoEditTriggers);
  list_->setSelectionMode(QListView::NoSelection);
  list_->setVerticalScrollMode(QListView::ScrollPerPixel);
  list_->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  list_->viewport()->setAttribute(Qt::WA_Hover);
  list_->viewport()->setCursor(Qt::PointingHandCursor);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(list_);
  setFocusProxy(list_);

  const auto search = [this, &session](const QModelIndex& index) {
    if (index.isValid() && isVisible()) session.Start(things_[index.row()].examples);
  };
  connect(list_, &QListView::clicked, this, search);
  AddKey(tr("Search for it"), {{}, {tr("Return"), tr("Enter")}},
         [this, search] { search(list_->currentIndex()); });
  connect(&thumbnails_, &Thumbnails::Loaded, list_->viewport(), qOverload<>(&QWidget::update));
  // What is on show stays until the user comes back.
  connect(&ranker, &Ranker::RecommendationChanged, this, [this] {
    outdated_ = true;
    if (isVisible() && things_.empty()) Load();
  });
}

QString ExploreView::Subtitle() const {
  const bool knows_things = std::ranges::any_of(
      ranker_.CurrentRecommendation().families,
      [](const FamilyRating& rating) { return Extractors()[rating.family].IsPretrained(); });
  return knows_things || things_.empty()
             ? tr("What recurs in your pictures. Click one to find more.")
             : tr("Colours and textures. An image model adds things.");
}

void ExploreView::resizeEvent(QResizeEvent*) {
  constexpr double kCardSide = 230;
  const int room = width() - list_->verticalScrollBar()->sizeHint().width() - 2;
  const int side = std::max(40, room / std::max(1, qRound(room / kCardSide)));
  list_->setGridSize({side, side});
}

void ExploreView::paintEvent(QPaintEvent*) {
  if (!things_.empty()) return;
  QPainter painter(this);
  if (Loading()) return PaintEmptyText(painter, *this, tr("Looking for what recurs…"));
  PaintEmptyText(
      painter, *this,
      tr("Nothing recurs yet\nOnce more pictures have been read, what they share is shown here."));
}

void ExploreView::Load() {
  if (!std::exchange(outdated_, false)) return;
  const auto take = [this](std::vector<RecurringThing> things) {
    things_ = std::move(things);
    QStringList names;
    for (std::size_t number = 1; number <= things_.size(); ++number)
      names << tr("Thing %1").arg(number);
    names_.setStringList(names);
    list_->setCurrentIndex(names_.index(0));
    list_->setVisible(!things_.empty());

    list_->verticalScrollBar()->setSingleStep(40);
    Q_EMIT TitleChanged();
    update();
  };
  worker_.Abandon();
  worker_.Post(
      [&ranker = ranker_](WorkerContext& context) {
        return FindRecurringThings(ranker.LoadedSearcher()->Index(), context.job);
      },
      take, [take](const QString&) { take({}); });
}

}  // namespace akin::ui
