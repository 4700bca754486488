#include "ui/views/found_view.h"

#include <QToolButton>

#include "ui/base/text.h"

namespace akin::ui {

FoundView::FoundView(const GridProviders& providers, FoundList& list, Ranker& ranker,
                     const Actions& actions)
    : list_(list),
      session_(providers.session),
      ranker_(ranker),
      grid_(new PictureGrid(providers, list)) {
  SetGrid(grid_, tr("Found"));
  AddTool(NewButton(actions.compare));
  AddTool(NewButton(actions.add_keyword));
  AddTool(NewButton(actions.save_search, Qt::ToolButtonTextBesideIcon));
  AddTool(NewButton(actions.export_pictures, Qt::ToolButtonTextBesideIcon));
  connect(&ranker, &Ranker::Ranked, this, [this, &actions] {
    if (!actions.found->isChecked()) return;
    list_.Refresh(true);
    ranker_.FetchAllMatches([] {});
  });
  connect(&ranker, &Ranker::Extended, this, [this, &actions] {
    if (actions.found->isChecked()) list_.Refresh(true);
  });
  connect(&ranker, &Ranker::StatusChanged, &list, &PictureList::StatusChanged);
  connect(&session_, &Session::Changed, this, &View::TitleChanged);
}

QString FoundView::Title() const {
  const std::string& name = session_.Current().search.name;
  return name.empty() ? tr("Found") : Text(name);
}

QString FoundView::Subtitle() const {
  if (list_.rowCount() == 0) return {};
  const QString count = PicturesText(list_.WithFolded(Outcome()).size());
  return list_.OrderedRows() > 1 ? count + kDot + tr("Drag to put them in order") : count;
}

// A picture that has lost its tick, or got a cross, stays on show until Refine.
std::vector<PictureId> FoundView::Outcome() const {
  std::vector<PictureId> pictures;
  for (int row = 0; row < list_.rowCount(); ++row) {
    const PictureId picture = list_.At(row).picture;
    const Role role = session_.RoleOf(picture);
    const bool dropped =
        role == Role::kIrrelevant || (role == Role::kNone && row < list_.OrderedRows());
    if (!dropped) pictures.push_back(picture);
  }
  return pictures;
}

void FoundView::Enter() {
  list_.Refresh(false);
  ranker_.FetchAllMatches([] {});
}

}  // namespace akin::ui
