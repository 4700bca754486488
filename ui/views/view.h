#pragma once

#include <QHBoxLayout>
#include <QWidget>
#include <optional>
#include <vector>

#include "core/base/types.h"
#include "ui/base/widgets.h"

namespace akin::ui {

class PictureGrid;

// A page in the middle of the window. The header shows its title and its tools.
class View : public QWidget {
  Q_OBJECT

 public:
  View();

  virtual QString Title() const = 0;
  virtual QString Subtitle() const { return {}; }
  QWidget* Tools() const { return tools_; }  // Whoever shows them owns them.
  void AddTool(QWidget* tool);

  // Whether it shows the open search, and so comes with the tray and the Features panel.
  virtual bool ShowsSearch() const { return false; }

  virtual bool HasSearchBox() const { return true; }
  virtual PictureGrid* Grid() const { return nullptr; }

  // The pictures that commands are meant for: by default those selected in the grid.
  virtual std::vector<PictureId> Chosen() const;
  virtual std::size_t CountChosen() const;
  virtual std::optional<PictureId> Current() const;

  // Those that a keyword goes to while none is chosen.
  virtual std::vector<PictureId> Outcome() const { return {}; }

  // If it has one, Undo triggers this.
  virtual QAction* OwnUndo() const { return nullptr; }

  // Returns false to leave it to the size of tiles.
  virtual bool ZoomBy(int /*steps*/) { return false; }

  // The user has come to it from another view.
  virtual void Enter() {}

 Q_SIGNALS:
  void TitleChanged();
  void SelectionChanged();

 protected:
  // An action whose keys work while the keyboard is in this view.
  QAction* AddKey(const QString& text, const ActionLook& look, std::function<void()> run);
  void SetGrid(PictureGrid* grid, const QString& name);  // It then fills the view.

 private:
  QWidget* tools_ = new QWidget(this);
};

}  // namespace akin::ui
