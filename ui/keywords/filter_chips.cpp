#include "ui/keywords/filter_chips.h"

#include <QHBoxLayout>
#include <QPushButton>

#include "core/store/filter/terms.h"
#include "ui/base/text.h"
#include "ui/base/widgets.h"

namespace akin::ui {

FilterChips::FilterChips() {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(10, 5, 10, 3);
  row->setSpacing(6);
  row->addStretch();
  hide();
}

void FilterChips::SetFilter(const QString& filter) {
  if (std::exchange(filter_, filter) == filter) return;
  for (QPushButton* old : findChildren<QPushButton*>()) {
    old->hide();
    old->deleteLater();
  }
  QStringList parts;
  for (const FilterTerm& term : SplitFilter(filter.toStdString())) parts << Text(term.text);
  auto* row = static_cast<QHBoxLayout*>(layout());
  for (const QString& part : parts) {
    auto* chip =
        new QPushButton(Icon(Glyph::kCross),
                        WithoutMnemonics(fontMetrics().elidedText(part, Qt::ElideMiddle, 260)));
    chip->setAccessibleName(tr("Remove the filter %1").arg(part));
    chip->setToolTip(PlainTooltip(chip->accessibleName()));
    chip->setIconSize({12, 12});
    chip->setFocusPolicy(Qt::TabFocus);
    chip->setMinimumWidth(24);  // Many chips must not widen the window.
    QStringList others = parts;
    others.removeAll(part);
    connect(chip, &QPushButton::clicked, this, [this, others] { Q_EMIT Edited(others.join(' ')); });
    row->insertWidget(row->count() - 1, chip);
  }
  setVisible(!parts.isEmpty());
}

}  // namespace akin::ui
