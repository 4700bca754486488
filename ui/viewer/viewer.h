#pragma once

#include <QTimer>
#include <QWidget>

#include "ui/base/actions.h"
#include "ui/state/library.h"
#include "ui/state/notices.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"
#include "ui/viewer/originals.h"
#include "ui/viewer/picture_view.h"

class QLabel;
class QLayout;

namespace akin::ui {

// The page that shows one picture large, with its details.
class Viewer : public QWidget {
  Q_OBJECT

 public:
  struct Position {
    int index = 0;
    int count = 1;
    std::optional<float> score;
    std::optional<PictureId> next;  // Decoded ahead.
  };

  Viewer(Notices& notices, const Library& library, Session& session, Thumbnails& thumbnails,
         const Actions& actions);

  void Show(const Example& example, const Position& position);
  const Example& Chosen() const { return view_->Chosen(); }  // With the part, if one is chosen.
  void UseTool(PictureView::Tool tool);
  void ZoomBy(int steps);
  void Leave();  // The next picture is shown without a tool or a zoom.

 Q_SIGNALS:
  void Closed();
  void Stepped(int by);

 private:
  QAction* NewKey(const QString& text, const ActionLook& look, std::function<void()> run);
  QLayout* NewHeader();
  QLayout* NewFooter(const Actions& actions);
  void Take(const Preview& preview);
  void LoadRegions();
  void RequestOriginal();
  void ShowOriginal();
  void ShowState();

  Session& session_;
  Thumbnails& thumbnails_;
  PictureView* view_ = new PictureView;
  QLabel* title_;
  QLabel* details_;
  QLabel* hint_;
  QAction* previous_ = nullptr;
  QAction* next_ = nullptr;
  QAction* zoom_ = nullptr;
  QAction* regions_ = nullptr;
  QAction* rectangle_ = nullptr;
  Position position_;
  std::optional<Picture> picture_;
  QString read_error_;  // Why only the thumbnail is shown.
  QTimer settled_;
  Originals originals_;
  Worker worker_;
};

}  // namespace akin::ui
