#include "ui/window/welcome.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

#include "ui/base/text.h"

namespace akin::ui {

Welcome::Welcome(const Actions& actions)
    : heading_(HeadingLabel(tr("Find pictures by example"), 2)),
      words_(PlainLabel(tr("Show Akin a picture, tick the results that fit, and each round brings "
                           "better ones.\nBegin with a folder of pictures."))) {
  setBackgroundRole(QPalette::Base);
  setAutoFillBackground(true);
  setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);  // It must not keep the window large.
  auto* logo = new QLabel;
  QPixmap icon(QStringLiteral(":/akin.png"));
  icon = icon.scaledToWidth(qRound(96 * devicePixelRatio()), Qt::SmoothTransformation);
  icon.setDevicePixelRatio(devicePixelRatio());
  logo->setPixmap(icon);

  auto* offers = new QVBoxLayout(offers_);
  offers->setSpacing(8);
  for (QAction* action : {actions.add_folder, actions.add_pictures_folder, actions.add_samples}) {
    QPushButton* button = NewPushButton(action);
    button->setMinimumSize(280, 38);
    if (action == actions.add_folder) Emphasise(button);
    offers->addWidget(button, 0, Qt::AlignHCenter);
    if (!action->isVisible()) button->hide();
    connect(action, &QAction::visibleChanged, button,
            [action, button] { button->setVisible(action->isVisible()); });
  }
  offers->addSpacing(10);
  offers->addWidget(
      QuietLabel(tr("Or drop a folder here.\n\nYour pictures are never changed, and no "
                    "picture leaves this computer.")));

  auto* middle = new QWidget;
  middle->setFixedWidth(540);
  auto* column = new QVBoxLayout(middle);
  column->setSpacing(14);
  column->addStretch();
  for (QWidget* part : std::initializer_list<QWidget*>{logo, heading_, words_, offers_}) {
    column->addWidget(part);
  }
  column->addStretch();
  for (QLabel* label : middle->findChildren<QLabel*>()) label->setAlignment(Qt::AlignCenter);
  (new QHBoxLayout(this))->addWidget(middle);
}

void Welcome::ShowFailure(const QString& reason) {
  heading_->setText(tr("The collection cannot be opened"));
  words_->setText(tr("%1\n\nTo use another file, start Akin with --collection FILE.").arg(reason));
  words_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  offers_->hide();
}

}  // namespace akin::ui
