#include "ui/bars/tray.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QToolButton>

#include "ui/bars/example_strip.h"
#include "ui/base/elided_label.h"
#include "ui/base/text.h"
#include "ui/grid/tile_painter.h"

namespace akin::ui {
namespace {

class RoleBadge : public QWidget {
 public:
  explicit RoleBadge(Role role) : role_(role) { setFixedSize(18, 18); }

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
  column->setSpacing(0);
  row->setContentsMargins(10, 4, 8, 0);
  row->setSpacing(12);
  row->addWidget(NewSection(Role::kQuery, tr("Looking for"), tr("Drop a picture")));
  row->addWidget(NewSection(Role::kRelevant, tr("Relevant"), tr("Tick the results that fit (Y)")),
                 3);
  row->addWidget(
      NewSection(Role::kIrrelevant, tr("Not relevant"), tr("Cross out some that do not (N)")), 2);
  row->addLayout(NewRefineCorner(actions));
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
}

QWidget* Tray::NewSection(Role role, const QString& title, const QString& when_empty) {
  auto* strip = new ExampleStrip(session_, thumbnails_, role, when_empty);
  strip->setAccessibleName(title);
  connect(strip, &ExampleStrip::ViewRequested, this, &Tray::ViewRequested);
  connect(strip, &ExampleStrip::Dropped, this,
          [this, role](const QMimeData& dropped) { Q_EMIT Dropped(dropped, role); });
  QLabel* count = QuietLabel();

  count->setAlignment(Qt::AlignCenter);
  count->setFixedWidth(role == Role::kQuery ? 18 : fontMetrics().horizontalAdvance("000"));
  count->setFont(ScaledFont(font(), 0.9));
  connect(&session_, &Session::Changed, count, [this, count, role] {
    const std::size_t examples = ExamplesIn(session_.Request(), role).size();
    count->setText(role != Role::kQuery && examples > 0 ? QString::number(examples) : QString());
  });

  auto* section = new QWidget;
  section->setToolTip(title);
  auto* grid = new QGridLayout(section);
  grid->setContentsMargins({});
  grid->setHorizontalSpacing(4);
  grid->setVerticalSpacing(0);
  grid->addWidget(new RoleBadge(role), 0, 0, Qt::AlignBottom | Qt::AlignHCenter);
  grid->addWidget(count, 1, 0, Qt::AlignTop);
  grid->addWidget(strip, 0, 1, 2, 1);
  return section;
}

QLayout* Tray::NewRefineCorner(const Actions& actions) {
  QPushButton* refine = NewPushButton(actions.refine);
  Emphasise(refine);
  refine->setFocusPolicy(Qt::TabFocus);
  QToolButton* ask_me = NewButton(actions.ask_me, Qt::ToolButtonTextOnly);
  ask_me->setAutoRaise(false);
  auto* round = new ElidedLabel;
  round->setFont(ScaledFont(font(), 0.85));
  round->setForegroundRole(QPalette::PlaceholderText);
  round->setAlignment(Qt::AlignCenter);
  const auto show_round = [this, round] { round->setText(RoundText()); };
  connect(&session_, &Session::Changed, this, show_round);
  connect(&ranker_, &Ranker::StatusChanged, this, show_round);

  auto* corner = new QGridLayout;
  corner->setContentsMargins(0, 2, 0, 3);
  corner->setHorizontalSpacing(4);
  corner->setVerticalSpacing(2);
  for (int column = 0; QWidget* button : std::initializer_list<QWidget*>{
                           NewButton(actions.undo), NewButton(actions.redo), ask_me, refine}) {
    button->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Expanding);
    corner->addWidget(button, 0, column++);
  }
  corner->addWidget(round, 1, 2, 1, 2);
  return corner;
}

QString Tray::RoundText() const {
  const Session& session = session_;
  if (session.MarksWait()) return tr("Marks are waiting");
  if (ranker_.Outdated()) return tr("Refine to update");
  return session.Round() > 0 ? tr("Round %1").arg(session.Round()) : QString();
}

}  // namespace akin::ui
