#include "ui/window/frame.h"

#include <QEvent>
#include <QScreen>
#include <QScrollArea>
#include <QSettings>
#include <QTabBar>

#include "ui/bars/notice_bar.h"

namespace akin::ui {
namespace {

QWidget* Holding(QLayout* layout, std::initializer_list<QWidget*> widgets) {
  auto* holder = new QWidget;
  holder->setLayout(layout);
  layout->setContentsMargins({});
  layout->setSpacing(0);
  for (QWidget* widget : widgets) layout->addWidget(widget);
  return holder;
}

// The side keeps its width, which is remembered, as the window is resized.
QSplitter* NewSplitter(const QString& name, QWidget* left, QWidget* right, int side,
                       int side_width) {
  auto* splitter = new QSplitter;
  splitter->setChildrenCollapsible(false);
  splitter->addWidget(left);
  splitter->addWidget(right);
  splitter->setStretchFactor(1 - side, 1);
  QList<int> sizes = {1, 1};
  sizes[side] = QSettings().value(name, side_width).toInt();
  splitter->setSizes(sizes);
  QObject::connect(splitter, &QSplitter::splitterMoved, splitter,
                   [=, write = SettingWriter(name, splitter)] { write(splitter->sizes()[side]); });
  return splitter;
}

}  // namespace

Frame::Frame(const Parts& parts, const Notices& notices, const Actions& actions)
    : parts_(parts),
      actions_(actions),
      above_grid_(Holding(new QVBoxLayout, {})),
      mention_(NewBubble(pages_)) {
  constexpr int kRoomForPanel = 1200;
  const QSettings settings;
  const bool roomy = screen()->availableSize().width() >= kRoomForPanel;
  panel_wanted_ = {settings.value("panel-in-browse", false).toBool(),
                   settings.value("panel-in-search", roomy).toBool()};
  panel_->setAccessibleName(tr("Side panel"));
  panel_->tabBar()->setAccessibleName(tr("Panels"));
  panel_->setDocumentMode(true);
  panel_->setMinimumWidth(240);
  pages_->addWidget(parts.workspace);
  pages_->addWidget(parts.welcome);

  // All that comes and goes lies below the pictures, where it pushes none aside.
  QWidget* middle = Holding(middle_, {above_grid_, pages_, new NoticeBar(notices)});
  middle_->setStretch(1, 1);
  QSplitter* upper = NewSplitter("panel-width", middle, panel_, 1, 284);
  upper->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(parts.header);
  column->addWidget(NewRule(Qt::Horizontal));
  column->addWidget(NewSplitter("sidebar-width", parts.sidebar,
                                Holding(new QVBoxLayout, {upper, parts.tray}), 0, 184),
                    1);

  actions.sidebar->setCheckable(true);
  actions.sidebar->setChecked(settings.value("sidebar", true).toBool());
  OnTrigger(actions.sidebar, this, [this] {
    QSettings().setValue("sidebar", actions_.sidebar->isChecked());
    Arrange();
  });
  actions.side_panel->setCheckable(true);
  OnTrigger(actions.side_panel, this, [this] {
    PanelWanted() = actions_.side_panel->isChecked();
    QSettings().setValue(parts_.workspace->InSearch() ? "panel-in-search" : "panel-in-browse",
                         PanelWanted());
    Arrange();
  });
  connect(parts.workspace, &Workspace::FrontChanged, this, &Frame::Arrange);

  // Their first painting polishes them and loads fonts, which would hold up the first search.
  QTimer::singleShot(std::chrono::seconds(1), this, [this] {
    for (QWidget* part : {static_cast<QWidget*>(panel_), parts_.tray}) {
      if (part->isHidden()) part->grab();
    }
  });

  mention_->setWordWrap(true);
  pages_->installEventFilter(this);
  mention_timer_.setSingleShot(true);
  connect(&mention_timer_, &QTimer::timeout, mention_, &QWidget::hide);
  connect(&notices, &Notices::Mentioned, this, &Frame::ShowMention);
}

void Frame::AddPanel(const QString& title, QWidget* content, QAction* action) {
  auto* area = new QScrollArea;
  area->setFrameShape(QFrame::NoFrame);
  area->setFocusPolicy(Qt::NoFocus);
  area->setWidgetResizable(true);
  area->setWidget(content);
  panel_->addTab(area, title);
  if (action == nullptr) return;
  OnTrigger(action, this, [this, area] {
    panel_->setCurrentWidget(area);
    PanelWanted() = true;
    Arrange();
  });
}

void Frame::SetWelcoming(bool welcoming) {
  if (welcoming == (pages_->currentWidget() == parts_.welcome)) return;
  pages_->setCurrentIndex(welcoming ? 1 : 0);
  Arrange();
  if (!welcoming) parts_.workspace->Front().setFocus();
}

void Frame::SetMarksWait(bool marks_wait) {
  if (std::exchange(marks_wait_, marks_wait) != marks_wait) Arrange();
}

// The welcome has the window to itself, and so have pictures that are viewed in full screen.
void Frame::Arrange() {
  const bool welcoming = pages_->currentWidget() == parts_.welcome;
  const bool immersed = !welcoming && window()->isFullScreen() && parts_.workspace->InOverlay();
  const bool bare = welcoming || immersed;
  const bool sidebar = !bare && actions_.sidebar->isChecked();
  actions_.side_panel->setChecked(PanelWanted());
  parts_.header->setVisible(!immersed);
  parts_.header->SetBare(welcoming);
  parts_.sidebar->setVisible(sidebar);
  above_grid_->setVisible(!bare && parts_.workspace->Grid() != nullptr);
  panel_->setVisible(!bare && PanelWanted());
  parts_.tray->setVisible(!bare && (parts_.workspace->InSearch() || marks_wait_));
  QBoxLayout& home = sidebar ? parts_.sidebar->Footer() : *middle_;
  if (home.indexOf(parts_.status) < 0) home.addWidget(parts_.status);
}

// A notice or the tray takes room from the pages, and would cut the mention off.
bool Frame::eventFilter(QObject*, QEvent* event) {
  if (event->type() == QEvent::Resize) PlaceMention();
  return false;
}

void Frame::PlaceMention() {
  const int width = std::min(mention_->fontMetrics().horizontalAdvance(mention_->text()) + 32,
                             pages_->width() - 32);
  mention_->resize(width, mention_->heightForWidth(width));
  mention_->move((pages_->width() - width) / 2, pages_->height() - mention_->height() - 16);
}

void Frame::ShowMention(const QString& text) {
  mention_->setText(text);
  PlaceMention();
  mention_->raise();
  mention_->show();
  AnnounceLabel(*mention_);
  mention_timer_.start(4000);
}

}  // namespace akin::ui
