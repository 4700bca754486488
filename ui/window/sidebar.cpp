#include "ui/window/sidebar.h"

#include <QAbstractScrollArea>
#include <QEvent>
#include <QPainter>
#include <QSettings>
#include <QStyleOption>
#include <QToolButton>

#include "ui/base/text.h"
#include "ui/base/theme.h"
#include "ui/base/widgets.h"

namespace akin::ui {
namespace {

class ViewButton : public QToolButton {
 public:
  explicit ViewButton(QAction* action) {
    setDefaultAction(action);
    setAutoRaise(true);
    setFocusPolicy(Qt::TabFocus);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    setFixedHeight(fontMetrics().height() + 13);
    connect(action, &QAction::changed, this, [this, action] {
      setVisible(action->isVisible());
      setAccessibleDescription(action->data().toString());
      update();
    });
    if (!action->isVisible()) hide();
  }

 protected:
  void paintEvent(QPaintEvent*) override {
    QStyleOptionToolButton option;
    initStyleOption(&option);
    QPainter painter(this);
    style()->drawPrimitive(QStyle::PE_PanelButtonTool, &option, &painter, this);
    if (hasFocus()) style()->drawPrimitive(QStyle::PE_FrameFocusRect, &option, &painter, this);
    icon().paint(&painter, 8, height() / 2 - 9, 18, 18);
    const QRect words = rect().adjusted(34, 0, -8, 0);
    painter.drawText(words, Qt::AlignVCenter, defaultAction()->iconText());
    painter.setPen(palette().placeholderText().color());
    painter.drawText(words, Qt::AlignVCenter | Qt::AlignRight, accessibleDescription());
  }
};

}  // namespace

Sidebar::Sidebar() {
  setAccessibleName(tr("Sidebar"));
  setMinimumWidth(150);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 6, 0, 0);
  column->setSpacing(0);
  views_->setContentsMargins(6, 0, 6, 0);
  views_->setSpacing(1);
  sections_->setContentsMargins(2, 0, 5, 0);
  column->addLayout(views_);
  column->addLayout(sections_, 1);
  column->addLayout(footer_);
  sections_->addStretch();
}

void Sidebar::AddView(QAction* action) { views_->addWidget(new ViewButton(action)); }

void Sidebar::AddSection(const QString& title, QAction* action, QWidget* content, int stretch) {
  const QString key = "folded/" + title;
  QAction* fold = NewAction(this, title, {});
  QToolButton* heading = NewButton(fold, Qt::ToolButtonTextBesideIcon);
  heading->setAccessibleName(tr("Show or hide %1").arg(title));
  heading->setIconSize({12, 12});
  heading->setFont(ScaledFont(font(), 0.9, true));
  const auto show = [content, fold, key](bool shown) {
    content->setHidden(!shown);
    fold->setIcon(Icon(shown ? Glyph::kDown : Glyph::kNext));
    QSettings().setValue(key, !shown);
  };
  OnTrigger(fold, this, [show, content] { show(content->isHidden()); });

  auto* line = new QHBoxLayout;
  line->setContentsMargins(6, 8, 6, 0);
  line->addWidget(heading);
  line->addStretch();
  if (action != nullptr) line->addWidget(NewButton(action));
  sections_->insertLayout(sections_->count() - 1, line);
  sections_->insertWidget(sections_->count() - 1, content, stretch);
  show(!QSettings().value(key).toBool());
  if (auto* area = qobject_cast<QAbstractScrollArea*>(content)) {
    area->setFrameShape(QFrame::NoFrame);

    area->viewport()->setBackgroundRole(QPalette::Window);
  }
  SoftenSelection();
}

bool Sidebar::event(QEvent* event) {
  if (event->type() == QEvent::PaletteChange) SoftenSelection();
  return QWidget::event(event);
}

// Lists here are highlighted as the buttons above them are.
void Sidebar::SoftenSelection() {
  QPalette soft;
  soft.setColor(QPalette::Highlight, Blend(palette().window().color(), kAccentColour, 0.22F));
  soft.setColor(QPalette::HighlightedText, palette().text().color());
  for (QWidget* list : findChildren<QAbstractScrollArea*>()) list->setPalette(soft);
}

}  // namespace akin::ui
