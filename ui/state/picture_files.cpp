#include "ui/state/picture_files.h"

#include "core/store/catalogue.h"

namespace akin::ui {

void PictureFiles::WithPaths(std::vector<PictureId> pictures,
                             const std::function<void(const Paths&)>& then) {
  reader_.Post(
      [pictures = std::move(pictures)](WorkerContext& context) {
        Paths paths;
        for (const std::optional<Picture>& picture : LoadPictures(context.Store(), pictures)) {
          if (picture) paths.push_back(picture->path);
        }
        return paths;
      },
      [then](const Paths& paths) {
        if (!paths.empty()) then(paths);
      });
}

}  // namespace akin::ui
