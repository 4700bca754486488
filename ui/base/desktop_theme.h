#pragma once

#include <QDBusVariant>
#include <QObject>

namespace akin::ui {

// Follows the desktop's dark setting, through its settings portal. Qt 6.4 does not.
class DesktopTheme : public QObject {
  Q_OBJECT

 public:
  DesktopTheme();

 private Q_SLOTS:
  void Take(const QDBusVariant& scheme);
  void OnSettingChanged(const QString& group, const QString& key, const QDBusVariant& value);
};

}  // namespace akin::ui
