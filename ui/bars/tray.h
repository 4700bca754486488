#pragma once

#include <QMimeData>
#include <QWidget>

#include "ui/base/actions.h"
#include "ui/state/ranker.h"
#include "ui/state/session.h"
#include "ui/state/thumbnails.h"

namespace akin::ui {

// The search below the pictures: its examples, its marks, and the Refine button. Its height is
// fixed, so that marking moves nothing.
class Tray : public QWidget {
  Q_OBJECT

 public:
  Tray(Session& session, Ranker& ranker, Thumbnails& thumbnails, const Actions& actions);

 Q_SIGNALS:
  void ViewRequested(const akin::Example& example);
  void Dropped(const QMimeData& data, akin::Role role);

 private:
  QWidget* NewSection(Role role, const QString& title, const QString& when_empty);
  QLayout* NewRefineCorner(const Actions& actions);
  QString RoundText() const;

  Session& session_;
  Ranker& ranker_;
  Thumbnails& thumbnails_;
};

}  // namespace akin::ui
