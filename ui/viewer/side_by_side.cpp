#include "ui/viewer/side_by_side.h"

#include <QEvent>
#include <QPainter>

#include "ui/base/theme.h"

namespace akin::ui {

SideBySide::SideBySide(std::filesystem::path collection_file)
    : collection_file_(std::move(collection_file)), grid_(new QGridLayout(this)) {
  grid_->setContentsMargins(5, 5, 5, 5);
  grid_->setSpacing(6);
}

void SideBySide::Show(std::span<const PictureId> pictures, std::span<QWidget* const> captions,
                      int columns) {
  const bool had_focus = isAncestorOf(focusWidget()) && focusWidget()->hasFocus();
  for (QWidget* caption : std::exchange(captions_, {captions.begin(), captions.end()})) {
    caption->hide();
    caption->deleteLater();
  }
  pictures_.assign(pictures.begin(), pictures.end());
  while (panes_.size() < pictures.size()) panes_.push_back(NewPane());
  for (int i = 0; i < std::ssize(panes_); ++i) {
    grid_->removeWidget(panes_[i]);
    grid_->setColumnStretch(i, i < std::min(columns, Count()) ? 1 : 0);
    grid_->setRowStretch(2 * i, i * columns < Count() ? 1 : 0);
    if (i < Count()) {
      grid_->addWidget(panes_[i], i / columns * 2, i % columns);
      captions[i]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
      grid_->addWidget(captions[i], i / columns * 2 + 1, i % columns);
      panes_[i]->Show({.picture = pictures[i]});
      panes_[i]->Fit();
    }
    panes_[i]->setVisible(i < Count());
  }
  active_ = 0;
  setFocusProxy(pictures.empty() ? nullptr : panes_[0]);
  if (had_focus) setFocus();
  update();
}

void SideBySide::Activate(int index) {
  if (index < 0 || index >= Count()) return;
  active_ = index;
  panes_[index]->setFocus();
  update();
  Q_EMIT ActiveChanged();
}

bool SideBySide::eventFilter(QObject* watched, QEvent* event) {
  if (event->type() == QEvent::FocusIn)
    Activate(static_cast<int>(std::ranges::find(panes_, watched) - panes_.begin()));
  return false;
}

void SideBySide::paintEvent(QPaintEvent*) {
  if (Count() > 0)
    QPainter(this).fillRect(panes_[active_]->geometry().adjusted(-3, -3, 3, 3), kAccentColour);
}

PicturePane* SideBySide::NewPane() {
  auto* pane = new PicturePane(collection_file_);
  pane->setAccessibleName(tr("Picture %1").arg(panes_.size() + 1));
  pane->setParent(this);
  pane->installEventFilter(this);
  connect(pane, &PicturePane::Moved, this, [this, pane] {
    for (PicturePane* other : panes_) {
      if (other != pane) other->Follow(*pane);
    }
  });
  return pane;
}

}  // namespace akin::ui
