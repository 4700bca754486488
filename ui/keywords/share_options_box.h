#pragma once

#include <QCheckBox>
#include <QComboBox>

#include "core/pipeline/keywords/share.h"

namespace akin::ui {

// The choices of an export for other people.
class ShareOptionsBox : public QWidget {
  Q_OBJECT

 public:
  ShareOptionsBox();

  ShareOptions Options() const;
  // For the next export. The position is asked for anew each time.
  void Remember() const;

 private:
  QComboBox* size_ = new QComboBox;
  QCheckBox* keywords_ = new QCheckBox(tr("With &keywords, stars and captions"));
  QCheckBox* position_ = new QCheckBox(tr("With the &GPS position"));
  QCheckBox* zip_ = new QCheckBox(tr("In one &ZIP file"));
};

}  // namespace akin::ui
