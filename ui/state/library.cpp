#include "ui/state/library.h"

#include <algorithm>

namespace akin::ui {
namespace {

namespace fs = std::filesystem;

FolderNode& Child(FolderNode& parent, const fs::path& path) {
  auto child = std::ranges::lower_bound(parent.children, path, {}, &FolderNode::path);
  if (child == parent.children.end() || child->path != path) {
    child = parent.children.insert(child, {.path = path, .offline = parent.offline});
  }
  return *child;
}

// Makes the nodes down to `path` and counts the pictures in each. Null if no top folder holds it.
FolderNode* Descend(FolderNode& root, const fs::path& path, std::size_t pictures) {
  const auto top = std::ranges::find_if(
      root.children, [&](const FolderNode& node) { return Contains(node.path, path); });
  if (top == root.children.end()) return nullptr;
  FolderNode* node = &*top;
  node->pictures += pictures;
  for (const fs::path& name : path.lexically_relative(top->path)) {
    if (name == ".") break;
    node = &Child(*node, node->path / name);
    node->pictures += pictures;
  }
  return node;
}

Overview LoadOverview(const Collection& store) {
  const ReadTransaction one_state(store);
  Overview overview{.file = store.File(),
                    .revision = CollectionRevision(store),
                    .folders = ListFolders(store),
                    .exclusions = ListExclusions(store),
                    .linked_folders = ListLinkedFolders(store),
                    .skipped = ListSkipped(store),
                    .shapes = PictureShapes(store)};
  overview.tree.pictures = overview.shapes.Size();
  for (const Folder& folder : overview.folders) {
    FolderNode* node = Descend(overview.tree, folder.path, 0);
    if (node == nullptr) node = &Child(overview.tree, folder.path);
    node->added = true;
    node->offline = folder.offline;
  }
  for (const Subfolder& folder : ListSubfolders(store)) {
    Descend(overview.tree, folder.path, folder.pictures);
  }
  return overview;
}

}  // namespace

bool Contains(const fs::path& folder, const fs::path& path) {
  return std::mismatch(folder.begin(), folder.end(), path.begin(), path.end()).first ==
         folder.end();
}

Library::Library(const fs::path& file) : file_(file), worker_(file) {
  first_screen_.setSingleShot(true);
  connect(&first_screen_, &QTimer::timeout, this, &Library::UpkeepDue);
  watch_.setSingleShot(true);
  connect(&watch_, &QTimer::timeout, this, [this] { Load(false); });
  connect(&worker_, &Worker::Failed, this, &Library::Unreadable);
  Refresh();
}

bool Library::HasFolder(const fs::path& folder) const {
  return std::ranges::count(overview_->folders, folder, &Folder::path) > 0;
}

const FolderNode* Library::FindFolder(const fs::path& folder) const {
  const FolderNode* node = &overview_->tree;
  while (node->path != folder) {
    const auto next = std::ranges::find_if(
        node->children, [&](const FolderNode& child) { return Contains(child.path, folder); });
    if (next == node->children.end()) return nullptr;
    node = &*next;
  }
  return node;
}

void Library::Refresh() { Load(true); }

void Library::Load(bool even_if_same_revision) {
  worker_.Post(
      [even_if_same_revision,
       known = overview_->revision](WorkerContext& context) -> std::shared_ptr<const Overview> {
        if (!even_if_same_revision && CollectionRevision(context.Store()) == known) return nullptr;
        return std::make_shared<Overview>(LoadOverview(context.Store()));
      },
      [this](std::shared_ptr<const Overview> overview) { Take(std::move(overview)); });
}

void Library::Take(std::shared_ptr<const Overview> overview) {
  if (overview) {
    const bool pictures_changed = !opened_ || overview->revision != overview_->revision;
    // The old tree may be large, so the worker frees it.
    worker_.Post([old = std::exchange(overview_, std::move(overview))](WorkerContext&) {});
    if (!std::exchange(opened_, true)) {
      // Upkeep takes the longer the more pictures there are.
      first_screen_.start(
          std::chrono::milliseconds(std::min(overview_->tree.pictures / 400, 500UL)));
      Q_EMIT Opened();
    }
    Q_EMIT Changed();
    if (pictures_changed) Q_EMIT PicturesChanged();
  }
  // Listing takes time from indexing, so a larger collection is looked at less often.
  watch_.start(std::chrono::milliseconds(400 + std::min(overview_->tree.pictures / 20, 20'000UL)));
}

}  // namespace akin::ui
