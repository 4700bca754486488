#pragma once

#include <QGridLayout>
#include <span>

#include "ui/viewer/picture_pane.h"

namespace akin::ui {

// Pictures beside each other that zoom and pan as one, each above a caption.
class SideBySide : public QWidget {
  Q_OBJECT

 public:
  explicit SideBySide(std::filesystem::path collection_file);

  // Takes over the captions, one for each picture.
  void Show(std::span<const PictureId> pictures, std::span<QWidget* const> captions, int columns);

  int Count() const { return static_cast<int>(pictures_.size()); }
  PictureId PictureAt(int index) const { return pictures_[index]; }
  PicturePane& Pane(int index) const { return *panes_[index]; }

  // The one that the keyboard is on. There must be one.
  int Active() const { return active_; }
  void Activate(int index);

 Q_SIGNALS:
  void ActiveChanged();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;
  void paintEvent(QPaintEvent*) override;

 private:
  PicturePane* NewPane();

  std::filesystem::path collection_file_;
  QGridLayout* grid_;
  std::vector<PictureId> pictures_;
  std::vector<PicturePane*> panes_;  // Any beyond Count() are hidden.
  std::vector<QWidget*> captions_;
  int active_ = 0;
};

}  // namespace akin::ui
