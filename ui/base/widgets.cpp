#include "ui/base/widgets.h"

#include <QDropEvent>
#include <QMimeData>
#include <QPushButton>
#include <QShortcut>
#include <QToolButton>

#include "ui/base/theme.h"

namespace akin::ui {

QAction* NewAction(QObject* owner, const QString& text, const ActionLook& look,
                   std::function<void()> run) {
  auto* action = new QAction(text, owner);
  if (look.glyph) action->setIcon(Icon(*look.glyph));
  action->setIconVisibleInMenu(false);
  action->setShortcuts(look.keys);
  if (!look.keys.isEmpty()) {
    action->setToolTip(QStringLiteral("%1 (%2)").arg(
        action->toolTip(), look.keys.front().toString(QKeySequence::NativeText)));
  }
  if (run) OnTrigger(action, owner, std::move(run));
  return action;
}

void OnTrigger(const QAction* action, const QObject* owner, std::function<void()> run) {
  QObject::connect(action, &QAction::triggered, owner, std::move(run));
}

void OnEscape(QWidget* focused, std::function<void()> run) {
  new QShortcut(QKeySequence(Qt::Key_Escape), focused, std::move(run), Qt::WidgetShortcut);
}

QPushButton* NewPushButton(QAction* action) {
  auto* button = new QPushButton(action->text().remove(u'&'));
  if (!action->shortcut().isEmpty()) button->setToolTip(action->toolTip());
  button->setEnabled(action->isEnabled());
  QObject::connect(action, &QAction::enabledChanged, button, &QWidget::setEnabled);
  QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
  return button;
}

QToolButton* NewButton(QAction* action, Qt::ToolButtonStyle style) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setToolButtonStyle(style);
  button->setAutoRaise(true);
  button->setFocusPolicy(Qt::TabFocus);
  button->setIconSize({18, 18});
  button->setAccessibleName(action->iconText());
  return button;
}

void Emphasise(QAbstractButton* button) {
  QPalette palette;
  for (const auto group : {QPalette::Active, QPalette::Inactive}) {
    palette.setColor(group, QPalette::Button, kAccentColour.darker(118));
    palette.setColor(group, QPalette::ButtonText, Qt::white);
  }
  button->setPalette(palette);
  QFont font;
  font.setBold(true);
  button->setFont(font);
}

QWidget* NewRule(Qt::Orientation orientation) {
  auto* rule = new QWidget;
  rule->setBackgroundRole(QPalette::Mid);
  rule->setAutoFillBackground(true);
  orientation == Qt::Horizontal ? rule->setFixedHeight(1) : rule->setFixedWidth(1);
  return rule;
}

bool AcceptPictures(QDropEvent& event) {
  const bool usable = event.mimeData()->hasUrls() || event.mimeData()->hasImage();
  event.setDropAction(Qt::CopyAction);
  event.setAccepted(usable && event.dropAction() == Qt::CopyAction);
  return event.isAccepted();
}

QString WithoutMnemonics(QString text) { return text.replace(u'&', QStringLiteral("&&")); }

}  // namespace akin::ui
