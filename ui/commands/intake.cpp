#include "ui/commands/intake.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "core/base/json_paths.h"
#include "core/image/decoder.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

Example ExampleFromFile(Workbench& bench, const std::filesystem::path& file) {
  if (const auto picture = FindPicture(bench.Store(), file)) return {.picture = picture};
  return {.thumbnail = bench.Files().Thumbnail(file, bench.job.stop), .origin = file};
}

// "Copy Path" gives lines of text, here as in other programs.
Paths PathsInText(const QString& text) {
  Paths paths;
  for (const QString& line : text.split(u'\n', Qt::SkipEmptyParts)) {
    if (!line.startsWith(u'/') && !line.startsWith(u"file:///")) return {};
    paths.push_back(PathFromJson(line.trimmed().toStdString()));
  }
  return paths;
}

}  // namespace

struct Intake::Haul {
  Paths folders;
  std::vector<Example> examples;
  std::vector<QString> failures;
};

Intake::Intake(QWidget* window, Backend& backend, const Actions& actions, FolderCommands& folders)
    : QObject(window), backend_(backend), folders_(folders) {
  OnTrigger(actions.ask_with_files, this, [this, window] {
    AskForFiles(window, tr("Search with a File"), [this](const Paths& files) { Take(files); });
  });
  OnTrigger(actions.paste, this, [this] {
    if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) Take(*data);
  });
}

void Intake::Take(const QMimeData& data, std::optional<Role> role) {
  Paths paths = LocalFilesIn(data);
  const auto image = paths.empty() ? data.imageData().value<QImage>() : QImage();
  if (!image.isNull()) {
    backend_.errands.Post(
        [image](Workbench&) { return Haul{.examples = {{.thumbnail = ThumbnailOf(image)}}}; },
        [this, role](const Haul& haul) { Use(haul, role); });
    return;
  }
  if (paths.empty()) paths = PathsInText(data.text());
  if (paths.empty()) {
    backend_.notices.Warn(tr("That is not a picture, a file or a folder on this computer."));
    return;
  }
  Take(paths, role);
}

void Intake::Take(const Paths& paths, std::optional<Role> role) {
  if (!backend_.session.Fits(paths.size())) return;
  backend_.errands.Post(
      [paths](Workbench& bench) {
        Haul haul;
        for (const std::filesystem::path& path : paths) {
          bench.job.ThrowIfCancelled();
          try {
            std::error_code unreadable;
            if (is_directory(path, unreadable)) {
              haul.folders.push_back(path);
            } else {
              haul.examples.push_back(ExampleFromFile(bench, absolute(path)));
            }
          } catch (const Error& error) {
            haul.failures.push_back(Text(error.what()));
          }
        }
        return haul;
      },
      [this, role](const Haul& haul) { Use(haul, role); });
}

void Intake::Use(const Haul& haul, std::optional<Role> role) {
  if (!haul.folders.empty()) folders_.Add(haul.folders);
  if (haul.failures.size() == 1) backend_.notices.Warn(haul.failures[0]);
  if (haul.failures.size() > 1) {
    backend_.notices.Warn(tr("%1 files could not be read. The first is %2")
                              .arg(CountText(haul.failures.size()), haul.failures[0]));
  }

  if (haul.examples.empty()) return;
  role ? backend_.session.Assign(haul.examples, *role) : backend_.session.Start(haul.examples);
  if (haul.folders.empty() && backend_.library.Contents().folders.empty()) {
    backend_.notices.Inform(tr("Now add a folder in which to look for that picture."));
  }
}

}  // namespace akin::ui
