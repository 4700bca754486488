#include "ui/base/widgets.h"

#include <QAccessible>
#include <QActionGroup>
#include <QDropEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QPainter>
#include <QPushButton>
#include <QSettings>
#include <QShortcut>
#include <QTimer>
#include <QToolButton>

#include "ui/base/text.h"
#include "ui/base/theme.h"

namespace akin::ui {
namespace {

class Bubble : public QLabel {
 public:
  using QLabel::QLabel;

 protected:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(WithAlpha(kShadeColour, 225));
    painter.drawRoundedRect(rect(), 8, 8);
    painter.setPen(Qt::white);
    painter.drawText(contentsRect(), Qt::AlignCenter | Qt::TextWordWrap, text());
  }
};

}  // namespace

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

QToolButton* NewMenuButton(const QString& name, Glyph glyph) {
  auto* menu = new QMenu;
  QToolButton* button = NewButton(NewAction(menu, name, {glyph}));
  menu->setParent(button, menu->windowFlags());
  button->setMenu(menu);
  // Unlike QToolButton's own way to open it, this runs no event loop inside the click.
  QObject::disconnect(button, &QAbstractButton::pressed, button, nullptr);
  OnTrigger(button->defaultAction(), menu,
            [button, menu] { menu->popup(button->mapToGlobal(button->rect().bottomLeft())); });
  return button;
}

void AddChoices(QMenu& menu, const QStringList& texts, int checked,
                const std::function<void(int)>& choose) {
  auto* group = new QActionGroup(&menu);
  for (int i = 0; i < texts.size(); ++i) {
    QAction* action = group->addAction(menu.addAction(texts[i], [choose, i] { choose(i); }));
    action->setCheckable(true);
    action->setChecked(i == checked);
  }
}

QLabel* NewBubble(QWidget* parent) {
  auto* bubble = new Bubble(parent);
  bubble->setTextFormat(Qt::PlainText);
  bubble->setContentsMargins(12, 7, 12, 7);
  bubble->setAttribute(Qt::WA_TransparentForMouseEvents);
  bubble->hide();
  return bubble;
}

void PaintEmptyText(QPainter& painter, const QWidget& page, const QString& text) {
  const QRect area = page.rect().adjusted(40, 0, -40, 0);
  const int middle = area.height() * 9 / 20;
  painter.setPen(page.palette().placeholderText().color());
  painter.drawText(area.adjusted(0, middle + 10, 0, 0), Qt::AlignHCenter | Qt::TextWordWrap,
                   text.section(u'\n', 1));
  painter.setFont(ScaledFont(page.font(), 1.5));
  painter.setPen(page.palette().text().color());
  painter.drawText(QRect(area.left(), 0, area.width(), middle),
                   Qt::AlignHCenter | Qt::AlignBottom | Qt::TextWordWrap,
                   text.section(u'\n', 0, 0));
}

void AnnounceLabel(QLabel& label) {
  QAccessibleEvent event(&label, QAccessible::Alert);
  QAccessible::updateAccessibility(&event);
}

void PaintListHint(QWidget& viewport, int indent, const QString& text) {
  QPainter painter(&viewport);
  painter.setFont(ScaledFont(viewport.font(), 0.9));
  painter.setPen(viewport.palette().placeholderText().color());
  painter.drawText(viewport.rect().adjusted(indent, 2, -8, 0), Qt::TextWordWrap, text);
}

void Emphasise(QAbstractButton* button) {
  QPalette palette;
  for (const auto group : {QPalette::Active, QPalette::Inactive}) {
    palette.setColor(group, QPalette::Button, kAccentColour);
    palette.setColor(group, QPalette::Mid, kAccentColour);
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

std::function<void(int)> SettingWriter(const QString& key, QObject* owner) {
  const auto unwritten = std::make_shared<std::optional<int>>();
  const auto write = [key, unwritten] {
    if (*unwritten) QSettings().setValue(key, *std::exchange(*unwritten, std::nullopt));
  };
  auto* pause = new QTimer(owner);
  pause->setSingleShot(true);
  QObject::connect(pause, &QTimer::timeout, write);
  QObject::connect(pause, &QObject::destroyed, write);
  return [unwritten, pause](int value) {
    *unwritten = value;
    pause->start(std::chrono::seconds(3));
  };
}

}  // namespace akin::ui
