#pragma once

#include "ui/base/actions.h"
#include "ui/viewer/side_by_side.h"
#include "ui/views/view.h"

namespace akin::ui {

// Two to four pictures side by side, zoomed together. Commands are meant for the one in the frame.
class CompareView : public View {
  Q_OBJECT

 public:
  static constexpr std::size_t kMostPictures = 4;

  CompareView(const std::filesystem::path& collection_file, const Session& session,
              const Actions& actions);

  // In as many columns as show pictures of this shape largest within `room`.
  void Show(const std::vector<PictureId>& pictures, float aspect, QSize room);
  void Step(int by) { pictures_->Activate(pictures_->Active() + by); }

  QString Title() const override { return tr("Compare"); }
  QString Subtitle() const override { return tr("Zoom or drag one, and all follow"); }
  std::optional<PictureId> Current() const override;
  bool ZoomBy(int steps) override;

 Q_SIGNALS:
  void Closed();

 private:
  void ShowRoles();

  const Session& session_;
  SideBySide* pictures_;
};

}  // namespace akin::ui
