#include <gtest/gtest.h>

#include <QApplication>

#include "tests/support/locations.h"
#include "tests/support/pictures.h"

namespace {

// A desktop with one program, which opens everything and notes its arguments in `opened`.
void MakeDesktop(const std::filesystem::path& home) {
  using akin::test::WriteFile;
  WriteFile(home / "note.sh",
            "printf '%s\\n' \"$@\" > \"$0.part\"; mv \"$0.part\" \"$HOME/opened\"");
  WriteFile(home / "data/applications/noter.desktop",
            "[Desktop Entry]\nType=Application\nName=Noter\nExec=sh " +
                (home / "note.sh").string() + " %F\n");
  const std::string types =
      "image/png=noter.desktop\napplication/octet-stream=noter.desktop\n"
      "inode/directory=noter.desktop\n";
  WriteFile(home / "config/mimeapps.list",
            "[Default Applications]\n" + types + "[Added Associations]\n" + types);
  setenv("HOME", home.c_str(), 1);
  setenv("XDG_DATA_HOME", (home / "data").c_str(), 1);
  setenv("XDG_CONFIG_HOME", (home / "config").c_str(), 1);
  setenv("XDG_RUNTIME_DIR", home.c_str(), 1);
  setenv("DBUS_SESSION_BUS_ADDRESS", "disabled:", 1);
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  const akin::test::ScratchFolder home;
  MakeDesktop(home.Path());
  setenv("QT_QPA_PLATFORM", "offscreen", 1);
  setenv("LC_ALL", "C.UTF-8", 1);
  QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("akin");
  QApplication::setQuitOnLastWindowClosed(false);
  // The offscreen platform warns of every window feature that it lacks.
  qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& message) {
    if (!message.startsWith("This plugin does not support")) ADD_FAILURE() << message.toStdString();
  });
  return RUN_ALL_TESTS();
}
