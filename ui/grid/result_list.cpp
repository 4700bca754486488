#include "ui/grid/result_list.h"

#include "core/models/model.h"
#include "ui/state/hits.h"

namespace akin::ui {

ResultList::ResultList(Session& session, Ranker& ranker, Updater& updater, PictureFiles& files)
    : session_(session), ranker_(ranker), updater_(updater) {
  connect(&ranker, &Ranker::Ranked, this, [this, &files] {
    if (!WordsOf(ranker_.Request()).empty()) {
      files.Reader().Post([](WorkerContext&) { return ModelInstalled(kWordsModel); },
                          [this](bool installed) {
                            words_model_installed_ = installed;
                            Q_EMIT StatusChanged();
                          });
    }
    open_stacks_.clear();
    Rebuild(false);
  });
  connect(&ranker, &Ranker::Extended, this, [this] { Rebuild(true); });
  connect(&ranker, &Ranker::StatusChanged, this, &PictureList::StatusChanged);
  connect(&updater.Work(), &Worker::BusyChanged, this, &PictureList::StatusChanged);
}

int ResultList::ToggleStack(int row) {
  while (tiles_[row].unfolded && tiles_[row].stack_size == 0) --row;
  if (tiles_[row].stack_size == 0) return row;
  if (open_stacks_.erase(tiles_[row].picture) == 0) open_stacks_.insert(tiles_[row].picture);
  Rebuild(true);
  return row;
}

std::vector<PictureId> ResultList::WithFolded(std::vector<PictureId> pictures) const {
  const std::set<PictureId> tops(pictures.begin(), pictures.end());
  for (const Hit& hit : ranker_.Shown()) {
    if (!tops.contains(hit.picture) || open_stacks_.contains(hit.picture)) continue;
    const std::vector<PictureId> stack = PicturesOf({&hit, 1});
    pictures.insert(pictures.end(), stack.begin() + 1, stack.end());
  }
  return pictures;
}

QString ResultList::EmptyText() const {
  const Ranker& ranker = ranker_;
  if (IsBlank(session_.RefinedRequest())) {
    return tr(
        "Nothing to look for yet\nChoose a picture under Browse and press Find Similar, "
        "or drop or paste one here.");
  }
  if (ranker.Busy()) return tr("Searching…");
  if (!WordsOf(ranker.Request()).empty()) {
    if (!words_model_installed_)
      return tr(
          "Words need a model\nResults appear once it is installed and has read your pictures.");
    if (!ranker.KnowsWords()) {
      return updater_.Work().Busy()
                 ? tr("Your pictures are still being read\nResults for these words appear by "
                      "themselves.")
                 : tr("Not all pictures have been read for words\nPress F5 to go on.");
    }
  }
  if (!ranker.Problem().isEmpty()) return tr("No results\n%1").arg(ranker.Problem());
  if (ranker.Searchable() == 0) {
    return updater_.Work().Busy()
               ? tr("Getting ready to search…\nResults appear by themselves in a moment.")
               : tr("Nothing to search yet\nAdd a folder, or press F5 to finish reading.");
  }
  if (ranker.Request().filter != Filter()) {
    return tr("No pictures within these limits\nWiden the folder or the dates above.");
  }
  return tr("No other pictures\nEvery picture is an example or is marked already.");
}

void ResultList::Rebuild(bool keep_place) {
  const Ranker& ranker = ranker_;
  keeps_place_ = keep_place;
  beginResetModel();
  tiles_.clear();
  cut_off_ = 0;
  for (std::size_t rank = 0; rank < ranker.Shown().size(); ++rank) {
    const Hit& hit = ranker.Shown()[rank];
    if (rank == ranker.Result().likely_matches && !ranker.Asking()) cut_off_ = rowCount();
    const bool open = open_stacks_.contains(hit.picture);
    const int stack_size = hit.stacked.empty() ? 0 : static_cast<int>(hit.stacked.size()) + 1;
    tiles_.push_back({hit.picture, hit.score, stack_size, open});
    if (!open) continue;
    for (const PictureId picture : hit.stacked) tiles_.push_back({picture, {}, 0, true});
  }
  endResetModel();
}

}  // namespace akin::ui
