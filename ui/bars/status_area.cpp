#include "ui/bars/status_area.h"

#include <QBoxLayout>
#include <QToolButton>

#include "core/image/extensions.h"
#include "ui/base/text.h"

namespace akin::ui {

StatusArea::StatusArea(const Library& library, const Actions& actions) {
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  QToolButton* skipped = NewButton(actions.skipped_files, Qt::ToolButtonTextBesideIcon);
  column->addWidget(skipped);
  skipped->hide();
  connect(&library, &Library::Changed, this, [&library, skipped] {
    // Drawings and icons are no cause for a warning. The list names them all the same.
    const std::size_t count =
        std::ranges::count_if(library.Contents().skipped, [](const SkippedFile& file) {
          return !HasExtension(file.path.native(), {"svg", "svgz", "ico"});
        });
    skipped->defaultAction()->setIconText(Counted(count, tr("1 skipped"), tr("%1 skipped")));
    skipped->setVisible(count > 0);
  });
}

void StatusArea::AddActivity(Worker& worker, const QString& name, Activity::Controls controls) {
  if (!controls.cancel) controls.cancel = [&worker] { worker.Abandon(); };
  layout()->addWidget(new Activity(worker, name, std::move(controls)));
}

}  // namespace akin::ui
