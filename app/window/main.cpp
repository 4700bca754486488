#include <CLI/CLI.hpp>
#include <QApplication>
#include <QLibraryInfo>
#include <QStandardPaths>
#include <QTranslator>

#include "app/paths_argument.h"
#include "core/platform/user_folders.h"
#include "ui/base/desktop_theme.h"
#include "ui/base/theme.h"
#include "ui/window/main_window.h"

namespace {

void Translate(const QString& catalogue, const QString& folder) {
  auto* translator = new QTranslator(qApp);
  if (translator->load(QLocale(), catalogue, "_", folder)) {
    QApplication::installTranslator(translator);
  }
}

int OpenWindow(char** argv, const std::string& collection, const akin::ui::Paths& paths) {
  int argc = 1;  // The arguments are Akin's, not Qt's.
  const QApplication application(argc, argv);
  QApplication::setOrganizationName("akin");
  QApplication::setApplicationName("akin");
  QApplication::setApplicationVersion(AKIN_VERSION);
  QApplication::setDesktopFileName("akin");
  Translate("qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
  Translate("akin", QStandardPaths::locate(QStandardPaths::GenericDataLocation, "akin/translations",
                                           QStandardPaths::LocateDirectory));
  akin::ui::ApplyTheme(akin::ui::SavedTheme());
  const akin::ui::DesktopTheme desktop_theme;

  akin::ui::Backend backend(std::filesystem::absolute(collection));
  akin::ui::MainWindow window(backend, paths);
  window.show();
  return QApplication::exec();
}

}  // namespace

int main(int argc, char** argv) try {
  std::vector<std::string> names;
  std::string collection = akin::DefaultCollectionFile();
  bool samples = false;
  CLI::App arguments("Finds pictures in your folders by example.", "akin");
  akin::TakePaths(
      arguments.add_option("FOLDER", names, "Folders to add, or pictures to search with"));
  arguments.add_option("--collection", collection, "The collection to open")->type_name("FILE");
  arguments.add_flag("--samples", samples, "Add the sample pictures");
  arguments.set_version_flag("--version", "akin " AKIN_VERSION);
  try {
    arguments.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return arguments.exit(error) == 0 ? 0 : 2;
  }
  akin::ui::Paths paths(names.begin(), names.end());
  if (samples) paths.push_back(akin::ui::SamplesFolder());
  return OpenWindow(argv, collection, paths);
} catch (const std::exception& error) {
  std::fprintf(stderr, "akin: %s\n", error.what());
  return 1;
}
