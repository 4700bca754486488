#pragma once

#include <QAction>
#include <functional>
#include <optional>

#include "ui/base/icons.h"

class QAbstractButton;
class QDropEvent;
class QLabel;
class QMenu;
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

// It opens its menu(), which is empty at first.
QToolButton* NewMenuButton(const QString& name, Glyph glyph);

// Entries of which one is checked. `choose` gets the position of the one that is triggered.
void AddChoices(QMenu& menu, const QStringList& texts, int checked,
                const std::function<void(int)>& choose);

// A hidden label, white on dark, to lie over the pictures.
QLabel* NewBubble(QWidget* parent);

// In the middle of a page that has nothing to show: a heading, then a line of advice.
void PaintEmptyText(QPainter& painter, const QWidget& page, const QString& text);

// Has screen readers say it now.
void AnnounceLabel(QLabel& label);

// At the top of an empty list in the sidebar.
void PaintListHint(QWidget& viewport, int indent, const QString& text);

// Gives the button the accent colour, as the one to press next.
void Emphasise(QAbstractButton* button);

// A thin line between two parts of the window.
QWidget* NewRule(Qt::Orientation orientation);

// Accepts a drag of files or of a picture, always as a copy, so that its source deletes nothing.
bool AcceptPictures(QDropEvent& event);

// Names come from users, and in menus and buttons an ampersand would pick a key.
QString WithoutMnemonics(QString text);

// For a setting that changes during a drag. Writing one waits for the disk, so the returned
// function only notes the value, which is written after a pause or when `owner` goes.
std::function<void(int)> SettingWriter(const QString& key, QObject* owner);

}  // namespace akin::ui
