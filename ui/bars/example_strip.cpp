#include "ui/bars/example_strip.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

#include "ui/base/icons.h"
#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

namespace akin::ui {

class ExampleStrip::Delegate : public QStyledItemDelegate {
 public:
  explicit Delegate(ExampleStrip* strip) : QStyledItemDelegate(strip), strip_(*strip) {}

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex& index) const override {
    const int boxes = strip_.At(index).words.empty() ? 1 : 2;
    return {boxes * (kPictureBox.width() + 4), kPictureBox.height() + 4};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    Thumbnails& thumbnails = strip_.thumbnails_;
    const QRect box(option.rect.topLeft() + QPoint(2, 2), sizeHint(option, index) - QSize(4, 4));
    painter->fillRect(box, WithAlpha(Qt::gray, 30));
    if (const Example& example = strip_.At(index); example.words.empty()) {
      PaintThumbnail(*painter, box,
                     thumbnails.Find(example, kPictureBox * strip_.devicePixelRatio()));
    } else {
      painter->setPen(option.palette.text().color());
      painter->drawText(box.adjusted(4, 0, -4, 0), Qt::AlignCenter | Qt::TextWordWrap,
                        index.data().toString());
    }
    if (!(option.state & (QStyle::State_MouseOver | QStyle::State_HasFocus))) return;
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(QPen(kAccentColour, 2));
    painter->setBrush(Qt::NoBrush);
    painter->drawRect(box.adjusted(-1, -1, 1, 1));
    const QRect button = strip_.RemoveButton(index);
    painter->setPen(Qt::NoPen);
    painter->setBrush(kShadeColour);
    painter->drawEllipse(button);
    PaintGlyph(*painter, Glyph::kCross, button.adjusted(3, 3, -3, -3), Qt::white, 2.4);
  }

 private:
  ExampleStrip& strip_;
};

ExampleStrip::ExampleStrip(Session& session, Thumbnails& thumbnails, Role role, QString when_empty)
    : session_(session), thumbnails_(thumbnails), role_(role), when_empty_(std::move(when_empty)) {
  setModel(&names_);
  setItemDelegate(new Delegate(this));
  setFlow(LeftToRight);
  setUniformItemSizes(role != Role::kQuery);
  setFrameShape(NoFrame);
  setEditTriggers(NoEditTriggers);
  setSelectionMode(NoSelection);
  setHorizontalScrollMode(ScrollPerPixel);
  horizontalScrollBar()->setStyleSheet(
      QStringLiteral(
          "QScrollBar { height: %1px; background: transparent; }"
          "::handle { background: rgba(128, 128, 128, 150); border-radius: 3px; min-width: 24px; }"
          "::add-line, ::sub-line { width: 0; } ::add-page, ::sub-page { background: none; }")
          .arg(kScrollBarHeight));
  setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFixedHeight(kPictureBox.height() + 4 + kScrollBarHeight);
  setMinimumWidth(kPictureBox.width() + 4);
  setSizePolicy(role == Role::kQuery ? QSizePolicy::Preferred : QSizePolicy::Ignored,
                QSizePolicy::Fixed);
  setAcceptDrops(true);
  viewport()->setAttribute(Qt::WA_Hover);
  viewport()->setBackgroundRole(QPalette::Window);
  connect(&session, &Session::Changed, this, &ExampleStrip::ShowExamples);
  connect(&thumbnails, &Thumbnails::Loaded, this, [this] { viewport()->update(); });
}

QRect ExampleStrip::RemoveButton(const QModelIndex& index) const {
  return {visualRect(index).topRight() + QPoint(-22, 4), QSize(19, 19)};
}

QSize ExampleStrip::sizeHint() const {
  constexpr int kMostShown = 4;
  int width = examples_.empty() ? 2 * kPictureBox.width() : 0;
  for (int row = 0; row < std::min(names_.rowCount(), kMostShown); ++row)
    width += sizeHintForIndex(names_.index(row)).width();
  return {width, height()};
}

void ExampleStrip::paintEvent(QPaintEvent* event) {
  QListView::paintEvent(event);
  if (!examples_.empty()) return;
  QPainter painter(viewport());
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(hasFocus() ? kAccentColour : WithAlpha(Qt::gray, 130), 1, Qt::DashLine));
  painter.drawRoundedRect(
      QRectF(viewport()->rect()).adjusted(2.5, 2.5, -2.5, -2.5 - kScrollBarHeight), 5, 5);
  painter.setPen(palette().placeholderText().color());
  painter.setFont(ScaledFont(font(), 0.9));
  painter.drawText(viewport()->rect().adjusted(8, 0, -8, -kScrollBarHeight),
                   Qt::AlignCenter | Qt::TextWordWrap, when_empty_);
}

void ExampleStrip::mouseReleaseEvent(QMouseEvent* event) {
  QListView::mouseReleaseEvent(event);
  const QModelIndex index = indexAt(event->pos());
  if (!index.isValid() || event->button() != Qt::LeftButton) return;
  RemoveButton(index).contains(event->pos()) ? Remove(index) : Q_EMIT ViewRequested(At(index));
}

void ExampleStrip::keyPressEvent(QKeyEvent* event) {
  const QModelIndex index = currentIndex();
  if (index.isValid() && event->key() == Qt::Key_Delete) {
    Remove(index);
    setCurrentIndex(names_.index(std::min(index.row(), names_.rowCount() - 1)));
  } else if (index.isValid() && event->key() == Qt::Key_Return) {
    Q_EMIT ViewRequested(At(index));
  } else {
    QListView::keyPressEvent(event);
  }
}

void ExampleStrip::dragMoveEvent(QDragMoveEvent* event) { AcceptPictures(*event); }

void ExampleStrip::dropEvent(QDropEvent* event) {
  if (AcceptPictures(*event)) Q_EMIT Dropped(*event->mimeData());
}

const Example& ExampleStrip::At(const QModelIndex& index) const {
  return examples_[examples_.size() - 1 - index.row()];
}

void ExampleStrip::Remove(const QModelIndex& index) {
  const Example example = At(index);
  role_ == Role::kQuery ? session_.RemoveFromQuery(example)
                        : session_.Assign({example}, Role::kNone);
}

void ExampleStrip::ShowExamples() {
  const std::vector<Example>& examples = ExamplesIn(session_.Request(), role_);
  if (examples == examples_) return;
  examples_ = examples;
  QStringList names;
  for (std::size_t number = examples.size(); number > 0; --number) {
    const Example& example = examples[number - 1];
    const QString words =
        example.negated ? tr("not %1").arg(QuotedText(example.words)) : QuotedText(example.words);
    names << (example.words.empty() ? tr("Picture %1").arg(number) : words);
  }
  names_.setStringList(names);
  scrollTo(names_.index(0));
  updateGeometry();
}

}  // namespace akin::ui
