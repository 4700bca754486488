#pragma once

#include "ui/base/actions.h"
#include "ui/base/elided_label.h"
#include "ui/grid/picture_list.h"
#include "ui/viewer/part_picker.h"
#include "ui/views/view.h"

namespace akin::ui {

// The page that shows one picture large, with its details.
class Viewer : public View {
  Q_OBJECT

 public:
  struct Position {
    int index = 0;
    int count = 1;
    Tile tile;
    std::optional<PictureId> next;  // Decoded ahead.
  };

  Viewer(const std::filesystem::path& collection_file, const Session& session,
         const Actions& actions);

  void Show(const Example& example, const Position& position);
  const Example& Shown() const { return picker_->Chosen(); }  // With the part, if one is chosen.
  void UseTool(PartPicker::Tool tool) { picker_->SetTool(tool); }
  void TogglePartTool();
  void Leave();  // The next picture is shown without a tool or a zoom.

  QString Title() const override;
  QString Subtitle() const override;
  std::optional<PictureId> Current() const override { return Shown().picture; }
  bool ZoomBy(int steps) override;

 Q_SIGNALS:
  void Closed();
  void Stepped(int by);

 protected:
  void resizeEvent(QResizeEvent*) override;

 private:
  void AddKeysAndTools(const Actions& actions);
  QLayout* NewFooter(const Actions& actions);
  std::filesystem::path Path() const;
  QString Hint() const;
  void ShowState();

  const Session& session_;
  PartPicker* picker_;
  ElidedLabel* hint_ = new ElidedLabel;
  std::vector<QToolButton*> footer_buttons_;
  QAction* previous_ = nullptr;
  QAction* next_ = nullptr;
  QAction* zoom_ = nullptr;
  QAction* regions_ = nullptr;
  QAction* part_ = nullptr;
  Position position_;
};

}  // namespace akin::ui
