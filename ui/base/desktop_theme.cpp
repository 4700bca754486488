#include "ui/base/desktop_theme.h"

#include <QDBusConnection>
#include <QDBusMessage>

#include "ui/base/theme.h"

namespace akin::ui {
namespace {

constexpr auto kPortal = "org.freedesktop.portal.Desktop";
constexpr auto kPortalPath = "/org/freedesktop/portal/desktop";
constexpr auto kSettingsInterface = "org.freedesktop.portal.Settings";
constexpr auto kAppearance = "org.freedesktop.appearance";
constexpr auto kColourScheme = "color-scheme";

}  // namespace

DesktopTheme::DesktopTheme() {
  qRegisterMetaType<QDBusVariant>();
  QDBusConnection bus = QDBusConnection::sessionBus();
  bus.connect({}, kPortalPath, kSettingsInterface, "SettingChanged", this,
              SLOT(OnSettingChanged(QString, QString, QDBusVariant)));
  QDBusMessage read =
      QDBusMessage::createMethodCall(kPortal, kPortalPath, kSettingsInterface, "Read");
  bus.callWithCallback(read << kAppearance << kColourScheme, this, SLOT(Take(QDBusVariant)));
}

// 1 is dark, 2 is light, and 0 is no preference. Read wraps it in a second variant.
void DesktopTheme::Take(const QDBusVariant& scheme) {
  const QVariant value = scheme.variant();
  if (value.canConvert<QDBusVariant>()) return Take(value.value<QDBusVariant>());
  SetDesktopTheme(value == 1U ? Theme::kDark : value == 2U ? Theme::kLight : Theme::kSystem);
}

void DesktopTheme::OnSettingChanged(const QString& group, const QString& key,
                                    const QDBusVariant& value) {
  if (group == kAppearance && key == kColourScheme) Take(value);
}

}  // namespace akin::ui
