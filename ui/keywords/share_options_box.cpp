#include "ui/keywords/share_options_box.h"

#include <QVBoxLayout>

namespace akin::ui {

ShareOptionsBox::ShareOptionsBox() {
  size_->setAccessibleName(tr("Size"));
  for (const int side : {1024, 2048, 4096})
    size_->addItem(tr("JPEG, up to %1 pixels").arg(side), side);
  size_->addItem(tr("As the originals"));
  size_->setCurrentIndex(1);
  keywords_->setChecked(true);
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

ShareOptions ShareOptionsBox::Options() const {
  const QVariant side = size_->currentData();
  return {side.isValid() ? std::optional(side.toInt()) : std::nullopt, keywords_->isChecked(),
          position_->isChecked(), zip_->isChecked()};
}

}  // namespace akin::ui
