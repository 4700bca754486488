#pragma once

#include <QAction>
#include <functional>
#include <optional>

#include "ui/base/icons.h"

class QAbstractButton;
class QDropEvent;
class QPushButton;
class QToolButton;

namespace akin::ui {

struct ActionLook {
  std::optional<Glyph> glyph;
  QList<QKeySequence> keys;
};

// Its tooltip names its first shortcut.
QAction* NewAction(QObject* owner, const QString& text, const ActionLook& look,
                   std::function<void()> run = {});

void OnTrigger(const QAction* action, const QObject* owner, std::function<void()> run);

void OnEscape(QWidget* focused, std::function<void()> run);

QPushButton* NewPushButton(QAction* action);
QToolButton* NewButton(QAction* action, Qt::ToolButtonStyle style = Qt::ToolButtonIconOnly);

// Gives the button the accent colour, as the one to press next.
void Emphasise(QAbstractButton* button);

// A thin line between two parts of the window.
QWidget* NewRule(Qt::Orientation orientation);

// Accepts a drag of files or of a picture, always as a copy, so that its source deletes nothing.
bool AcceptPictures(QDropEvent& event);

// Names come from users, and in menus and buttons an ampersand would pick a key.
QString WithoutMnemonics(QString text);

}  // namespace akin::ui
