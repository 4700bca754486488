#include "ui/commands/open_commands.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QMimeData>

#include "core/base/json_paths.h"
#include "core/image/decoder.h"
#include "core/search/example_files.h"
#include "ui/base/preview.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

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

struct OpenCommands::Input {
  Paths folders;
  std::vector<Example> examples;
  std::vector<QString> failures;
};

OpenCommands::OpenCommands(QWidget* window, Notices& notices, const Library& library,
                           Session& session, PictureFiles& files, const Actions& actions,
                           FolderCommands& folders)
    : QObject(window),
      notices_(notices),
      library_(library),
      session_(session),
      files_(files),
      folders_(folders) {
  OnTrigger(actions.ask_with_files, this, [this, window] {
    AskForFiles(window, tr("Search with a File"), [this](const Paths& paths) { Open(paths); });
  });
  OnTrigger(actions.paste, this, [this] {
    if (const QMimeData* data = QGuiApplication::clipboard()->mimeData()) Open(*data);
  });
}

void OpenCommands::Open(const QMimeData& data, std::optional<Role> role) {
  Paths paths = LocalFilesIn(data);
  const auto image = paths.empty() ? data.imageData().value<QImage>() : QImage();
  if (!image.isNull()) {
    files_.Opener().Post(
        [image](WorkerContext&) { return Input{.examples = {{.thumbnail = ThumbnailOf(image)}}}; },
        [this, role](const Input& input) { Use(input, role); });
    return;
  }
  if (paths.empty()) paths = PathsInText(data.text());
  if (paths.empty()) {
    notices_.Warn(tr("That is not a picture, a file or a folder on this computer."));
    return;
  }
  Open(paths, role);
}

void OpenCommands::Open(const Paths& paths, std::optional<Role> role) {
  if (!session_.Fits(paths.size())) return;
  files_.Opener().Post(
      [paths](WorkerContext& context) {
        Input input;
        ExampleFiles files(context.Store());
        for (const std::filesystem::path& path : paths) {
          context.job.ThrowIfCancelled();
          try {
            std::error_code unreadable;
            if (is_directory(path, unreadable)) {
              input.folders.push_back(path);
            } else {
              input.examples.push_back(files.At(path, {}, context.job));
            }
          } catch (const Error& error) {
            input.failures.push_back(Text(error.what()));
          }
        }
        return input;
      },
      [this, role](const Input& input) { Use(input, role); });
}

void OpenCommands::Use(const Input& input, std::optional<Role> role) {
  if (!input.folders.empty()) folders_.Add(input.folders);
  if (input.failures.size() == 1) notices_.Warn(input.failures[0]);
  if (input.failures.size() > 1) {
    notices_.Warn(tr("%1 files could not be read. The first is %2")
                      .arg(CountText(input.failures.size()), input.failures[0]));
  }

  if (input.examples.empty()) return;
  role ? session_.Assign(input.examples, *role) : session_.Start(input.examples);
  if (input.folders.empty() && library_.Contents().folders.empty()) {
    notices_.Inform(tr("Now add a folder in which to look for that picture."));
  }
}

}  // namespace akin::ui
