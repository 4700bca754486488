#include "ui/views/results_view.h"

#include <QMenu>
#include <QToolButton>

#include "ui/bars/limit_buttons.h"
#include "ui/base/text.h"
#include "ui/panels/family_text.h"
#include "ui/state/album.h"

namespace akin::ui {

ResultsView::ResultsView(const GridProviders& providers, ResultList& list, const Library& library,
                         const Ranker& ranker, const Actions& actions)
    : library_(library), ranker_(ranker), grid_(new PictureGrid(providers, list)) {
  SetGrid(grid_, tr("Results"));
  QToolButton* order = NewMenuButton(tr("Order"), Glyph::kSort);
  AddChoices(*order->menu(), {tr("&Best First"), tr("Likely Matches by &Date")}, 0,
             [&list](int chosen) { list.SetByDate(chosen == 1); });
  order->menu()->addSeparator();
  order->menu()->addAction(actions.fold);
  AddTool(new LimitButtons(library, providers.session));
  AddTool(NewButton(actions.save_search));
  AddTool(NewButton(actions.export_pictures));
  AddTool(order);
  connect(&ranker, &Ranker::Ranked, this,
          [this] { grid_->GoTo(0); });  // So that keys mark at once.
  connect(&ranker, &Ranker::Anticipated, this, [this](const std::vector<Hit>& hits) {
    std::vector<PictureId> pictures;
    std::vector<float> aspects;
    for (const Hit& hit : hits) {
      const PictureShape* shape = library_.Contents().shapes.Find(hit.picture);
      if (shape == nullptr) continue;
      pictures.push_back(hit.picture);
      aspects.push_back(shape->aspect);
    }
    grid_->Preload(pictures, aspects);
  });
  connect(&library, &Library::Changed, this, &View::TitleChanged);
}

QString ResultsView::Title() const {
  if (ranker_.Asking()) return tr("Do these fit?");
  if (ranker_.Result().hits.empty()) return tr("Results");
  const std::size_t matches = PicturesOf(ranker_.LikelyMatches()).size();
  if (matches == 0)
    return ranker_.Request().relevant.empty() ? tr("No likely match")
                                              : tr("No more likely matches");
  return ranker_.MatchesGoOn() ? tr("%1 or more likely matches").arg(CountText(matches))
                               : Counted(matches, tr("1 likely match"), tr("%1 likely matches"));
}

QString ResultsView::Subtitle() const {
  if (ranker_.Result().hits.empty()) return {};
  const std::size_t all = library_.Contents().tree.pictures;
  QStringList parts = {
      ranker_.Searched() < all
          ? tr("%1 of %2 searched").arg(CountText(ranker_.Searched()), PicturesText(all))
          : tr("%1 searched").arg(PicturesText(ranker_.Searched()))};
  // These outlast a search, and the panel that shows them may be closed.
  if (ranker_.Request().method != Method::kAkin) {
    parts.prepend(tr("Method changed under Expert"));
  } else if (const auto group = SoleGroupOf(ranker_.Request().weighting)) {
    parts.prepend(SameGroupText(*group));
  } else if (ranker_.Request().weighting.mode == Weighting::Mode::kCustom) {
    parts.prepend(tr("Your own weights"));
  }
  return parts.join(kDot);
}

}  // namespace akin::ui
