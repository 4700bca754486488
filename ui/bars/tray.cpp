#include "ui/bars/tray.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include "ui/bars/example_strip.h"
#include "ui/base/text.h"
#include "ui/grid/tile_painter.h"

namespace akin::ui {
namespace {

class RoleBadge : public QWidget {
 public:
  explicit RoleBadge(Role role) : role_(role) { setFixedSize(16, 16); }

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    PaintBadge(painter, rect(), role_);
  }

 private:
  Role role_;
};

}  // namespace

Tray::Tray(Session& session, Ranker& ranker, Thumbnails& thumbnails, const Actions& actions)
    : session_(session), ranker_(ranker), thumbnails_(thumbnails) {
  auto* row = new QHBoxLayout;
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->addWidget(NewRule(Qt::Horizontal));
  column->addLayout(row);
  row->setContentsMargins(8, 0, 10, 0);
  row->setSpacing(14);
  row->addWidget(NewSection(Role::kQuery, tr("Looking for"), tr("Drop or paste a picture")), 3);
  row->addWidget(NewSection(Role::kRelevant, tr("Relevant"), tr("Tick the results that fit")), 9);
  row->addWidget(
      NewSection(Role::kIrrelevant, tr("Not relevant"), tr("Cross out those that do not")), 6);
  row->addLayout(NewRefineCorner(actions));
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QWidget* Tray::NewSection(Role role, const QString& title, const QString& when_empty) {
  auto* strip = new ExampleStrip(session_, thumbnails_, role, when_empty);
  strip->setAccessibleName(title);
  connect(strip, &ExampleStrip::ViewRequested, this, &Tray::ViewRequested);
  connect(strip, &ExampleStrip::Dropped, this,
          [this, role](const QMimeData& dropped) { Q_EMIT Dropped(dropped, role); });
  QLabel* label = PlainLabel(title);
  label->setWordWrap(false);
  connect(&session_, &Session::Changed, label, [this, label, role, title] {
    const std::size_t count = ExamplesIn(session_.Request(), role).size();
    const bool worth_counting = count > (role == Role::kQuery ? 1 : 0);
    label->setText(worth_counting ? tr("%1 (%2)").arg(title, CountText(count)) : title);
  });

  auto* section = new QWidget;
  section->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  section->setMinimumWidth(100);
  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(2, 0, 0, 0);
  heading->setSpacing(6);
  heading->addWidget(new RoleBadge(role));
  heading->addWidget(label, 1);
  auto* column = new QVBoxLayout(section);
  column->setContentsMargins({});
  column->setSpacing(3);
  column->addLayout(heading);
  column->addWidget(strip);
  return section;
}

QLayout* Tray::NewRefineCorner(const Actions& actions) {
  QPushButton* refine = NewPushButton(actions.refine);
  Emphasise(refine);
  refine->setFixedSize(124, ExampleStrip::kPictureBox.height());
  refine->setFocusPolicy(Qt::TabFocus);
  QLabel* round = QuietLabel();
  round->setWordWrap(false);
  round->setAlignment(Qt::AlignCenter);
  round->setFixedWidth(refine->width());
  const auto show_round = [this, round] { round->setText(RoundText()); };
  connect(&session_, &Session::Changed, this, show_round);
  connect(&ranker_, &Ranker::StatusChanged, this, show_round);

  QToolButton* ask_me = NewButton(actions.ask_me, Qt::ToolButtonTextOnly);
  ask_me->setAutoRaise(false);
  ask_me->setFixedHeight(refine->height());
  ask_me->setMinimumWidth(80);

  auto* corner = new QGridLayout;
  corner->setContentsMargins(0, 0, 0, 2 + ExampleStrip::kScrollBarHeight);
  corner->setSpacing(5);
  corner->addWidget(round, 0, 1);
  corner->addWidget(ask_me, 1, 0);
  corner->addWidget(refine, 1, 1);
  return corner;
}

QString Tray::RoundText() const {
  const Session& session = session_;
  if (session.MarksWait()) return tr("Marks are waiting");
  if (ranker_.Outdated()) return tr("Refine to update");
  return session.Round() > 0 ? tr("Round %1").arg(session.Round()) : QString();
}

}  // namespace akin::ui
