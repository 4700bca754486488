#include "ui/window/header.h"

#include <QMenu>
#include <QSettings>
#include <QSlider>
#include <QToolButton>

#include "ui/base/text.h"

namespace akin::ui {

Header::Header(Workspace& workspace, const Actions& actions, QWidget* search_box)
    : workspace_(workspace),
      back_(NewButton(NewAction(this, tr("Back"), {Glyph::kBack}, [this] { workspace_.Back(); }))),
      search_box_(search_box),
      size_(NewSizeSlider(actions)) {
  QToolButton* menu = NewMenuButton(tr("Menu"), Glyph::kMenu);
  menu->setToolTip(actions.menu->toolTip());
  menu_ = menu->menu();
  OnTrigger(actions.menu, this,
            [this, menu] { menu_->popup(menu->mapToGlobal(menu->rect().bottomLeft())); });
  back_->setToolTip(tr("Back (Esc)"));
  title_->setFont(ScaledFont(font(), 1.05, true));
  subtitle_->setFont(ScaledFont(font(), 0.88));
  subtitle_->setForegroundRole(QPalette::PlaceholderText);
  search_box->setMinimumWidth(150);
  search_box->setMaximumWidth(520);

  auto* titles = new QVBoxLayout(titles_);
  titles->setContentsMargins({});
  titles->setSpacing(0);
  titles->addWidget(title_);
  titles->addWidget(subtitle_);
  auto* bar = new QHBoxLayout(this);
  bar->setContentsMargins(6, 3, 6, 3);
  bar->setSpacing(2);
  bar->addWidget(menu, 0, Qt::AlignLeft);
  bar->addWidget(beside_menu_, 1);
  auto* row = new QHBoxLayout(beside_menu_);
  row->setContentsMargins({});
  row->setSpacing(2);
  row->addWidget(NewButton(actions.sidebar));
  row->addWidget(back_);
  row->addSpacing(10);
  row->addWidget(titles_, 100);
  row->addWidget(search_box, 100);
  row->addStretch(1);
  row->addSpacing(10);
  row->addLayout(tools_);
  row->addSpacing(4);
  row->addWidget(size_);
  row->addSpacing(4);
  row->addWidget(NewButton(actions.side_panel));
  setFixedHeight(title_->sizeHint().height() + subtitle_->sizeHint().height() + 12);

  connect(&workspace, &Workspace::FrontChanged, this, &Header::ShowFront);
  connect(&workspace, &Workspace::TitleChanged, this, &Header::ShowTitle);
  connect(&workspace, &Workspace::SelectionChanged, this, &Header::ShowTitle);
}

QSlider* Header::NewSizeSlider(const Actions& actions) {
  auto* slider = new QSlider(Qt::Horizontal);
  slider->setAccessibleName(tr("Thumbnail size"));
  slider->setToolTip(slider->accessibleName());
  slider->setRange(104, 488);
  slider->setSingleStep(8);
  slider->setPageStep(32);
  slider->setFixedWidth(84);
  slider->setFocusPolicy(Qt::TabFocus);
  slider->setValue(QSettings().value("row-height", 152).toInt());
  workspace_.SetRowHeight(slider->value());
  connect(slider, &QSlider::valueChanged, &workspace_, &Workspace::SetRowHeight);
  connect(slider, &QSlider::valueChanged, this, SettingWriter("row-height", this));
  const auto zoom = [this, slider](int steps) {
    if (!workspace_.Front().ZoomBy(steps))
      slider->setValue(slider->value() + steps * slider->pageStep());
  };
  connect(&workspace_, &Workspace::ZoomRequested, this, zoom);
  OnTrigger(actions.larger, this, [zoom] { zoom(1); });
  OnTrigger(actions.smaller, this, [zoom] { zoom(-1); });
  return slider;
}

void Header::ShowFront() {
  constexpr int kRoomForSlider = 1100;
  const View& view = workspace_.Front();
  if (shown_tools_ != nullptr && shown_tools_ != view.Tools()) shown_tools_->hide();
  shown_tools_ = view.Tools();
  if (tools_->indexOf(shown_tools_) < 0) tools_->addWidget(shown_tools_);
  shown_tools_->show();
  back_->setVisible(workspace_.InOverlay());
  search_box_->setVisible(!workspace_.InOverlay() && view.HasSearchBox());
  // So that the search box is in the same place in every view.
  titles_->setMaximumWidth(search_box_->isHidden() ? QWIDGETSIZE_MAX
                                                   : std::max(330, width() / 2 - 340));
  size_->setVisible(view.Grid() != nullptr && width() >= kRoomForSlider);
  ShowTitle();
}

void Header::ShowTitle() {
  const View& view = workspace_.Front();
  const std::size_t chosen = view.CountChosen();
  title_->setText(view.Title());
  subtitle_->setText(chosen > 1 ? tr("%1 selected").arg(CountText(chosen)) : view.Subtitle());
  subtitle_->setVisible(!subtitle_->text().isEmpty());
}

}  // namespace akin::ui
