#include "ui/keywords/share_options_box.h"

#include <QSettings>
#include <QVBoxLayout>

namespace akin::ui {

ShareOptionsBox::ShareOptionsBox() {
  size_->setAccessibleName(tr("Size"));
  for (const int side : {1024, 2048, 4096})
    size_->addItem(tr("JPEG, up to %1 pixels").arg(side), side);
  size_->addItem(tr("As the originals"));
  const QSettings settings;
  size_->setCurrentIndex(
      std::clamp(settings.value("export/size", 1).toInt(), 0, size_->count() - 2));
  keywords_->setChecked(settings.value("export/keywords", true).toBool());
  zip_->setChecked(settings.value("export/zip").toBool());
  // Only resizing takes the position out.
  connect(size_, &QComboBox::currentIndexChanged, this, [this] {
    const bool resized = size_->currentData().isValid();
    if (resized == position_->isEnabled()) return;
    position_->setEnabled(resized);
    position_->setChecked(!resized);
  });
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(24, 0, 0, 0);
  for (QWidget* choice : std::initializer_list<QWidget*>{size_, keywords_, position_, zip_}) {
    column->addWidget(choice);
  }
}

void ShareOptionsBox::Remember() const {
  QSettings settings;
  if (size_->currentData().isValid()) settings.setValue("export/size", size_->currentIndex());
  settings.setValue("export/keywords", keywords_->isChecked());
  settings.setValue("export/zip", zip_->isChecked());
}

ShareOptions ShareOptionsBox::Options() const {
  const QVariant side = size_->currentData();
  return {side.isValid() ? std::optional(side.toInt()) : std::nullopt, keywords_->isChecked(),
          position_->isChecked(), zip_->isChecked()};
}

}  // namespace akin::ui
