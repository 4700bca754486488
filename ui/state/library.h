#pragma once

#include <QObject>
#include <QTimer>
#include <filesystem>
#include <memory>
#include <vector>

#include "core/store/catalogue.h"
#include "core/store/folders.h"
#include "core/store/picture_shapes.h"
#include "ui/base/worker.h"

namespace akin::ui {

struct FolderNode {
  std::filesystem::path path;
  std::size_t pictures = 0;  // With all below it.
  bool added = false;        // By the user, rather than found inside such a folder.
  bool offline = false;
  std::vector<FolderNode> children;  // By path.
};

struct Overview {
  std::filesystem::path file;  // Without links.
  std::int64_t revision = 0;
  std::vector<Folder> folders;
  FolderNode tree;  // Its root stands for the whole collection, and has no path.
  std::vector<std::filesystem::path> exclusions;
  std::vector<std::filesystem::path> linked_folders;
  std::vector<SkippedFile> skipped;
  PictureShapes shapes;
};

bool Contains(const std::filesystem::path& folder, const std::filesystem::path& path);

// What the collection holds, kept up to date whichever program changes it.
class Library : public QObject {
  Q_OBJECT

 public:
  explicit Library(const std::filesystem::path& file);

  const std::filesystem::path& File() const { return file_; }
  const Overview& Contents() const { return *overview_; }
  std::shared_ptr<const Overview> SharedContents() const { return overview_; }  // For workers.
  bool IsOpen() const { return opened_; }
  bool Loading() const { return worker_.Busy() || first_screen_.isActive(); }
  bool HasFolder(const std::filesystem::path& folder) const;

  const FolderNode* FindFolder(const std::filesystem::path& folder) const;  // Null if unknown.

  void Refresh();

 Q_SIGNALS:
  void Opened();     // Once, before the first Changed. Nothing else may use the store until then.
  void UpkeepDue();  // Once, after Opened, when the first screen has had the machine to itself.
  void Changed();
  void PicturesChanged();
  void Unreadable(const QString& reason);

 private:
  void Load(bool even_if_same_revision);
  void Take(std::shared_ptr<const Overview> overview);

  std::filesystem::path file_;
  std::shared_ptr<const Overview> overview_ = std::make_shared<Overview>();
  bool opened_ = false;
  QTimer first_screen_;
  QTimer watch_;
  Worker worker_;
};

}  // namespace akin::ui
