#include "ui/grid/result_list.h"

#include "core/models/installation.h"

namespace akin::ui {

ResultList::ResultList(const Library& library, const Session& session, Ranker& ranker,
                       Updater& updater, PictureFiles& files)
    : StackList(library), session_(session), ranker_(ranker), updater_(updater) {
  connect(&ranker, &Ranker::Ranked, this, [this, &files] {
    Refresh(false);
    if (WordsOf(ranker_.Request()).empty()) return;
    files.Reader().Post([](WorkerContext&) { return ModelInstalled(ModelForWords()); },
                        [this](bool installed) {
                          words_model_installed_ = installed;
                          Q_EMIT StatusChanged();
                        });
  });
  connect(&ranker, &Ranker::Extended, this, [this] { Refresh(true); });
  connect(&ranker, &Ranker::StatusChanged, this, &PictureList::StatusChanged);
  connect(&updater.Work(), &Worker::BusyChanged, this, &PictureList::StatusChanged);
}

void ResultList::SetByDate(bool by_date) {
  by_date_ = by_date;
  Refresh(false);
}

QString ResultList::EmptyText() const {
  if (IsBlank(session_.RefinedRequest())) {
    return tr(
        "Nothing to look for yet\nChoose a picture under Browse and press Find Similar, "
        "or drop or paste one here.");
  }
  if (ranker_.Busy()) return tr("Searching…");
  if (!WordsOf(ranker_.Request()).empty()) {
    if (!words_model_installed_)
      return tr(
          "Words need a model\nResults appear once it is installed and has read your pictures.");
    if (ranker_.SearchableByWords() == 0) {
      return updater_.Work().Busy()
                 ? tr("Your pictures are still being read\nResults for these words appear by "
                      "themselves.")
                 : tr("No pictures have been read for words\nPress F5 to go on.");
    }
  }
  if (!ranker_.Problem().isEmpty()) return tr("No results\n%1").arg(ranker_.Problem());
  if (ranker_.Searchable() == 0) {
    return updater_.Work().Busy()
               ? tr("Getting ready to search…\nResults appear by themselves in a moment.")
               : tr("Nothing to search yet\nAdd a folder, or press F5 to finish reading.");
  }
  if (ranker_.Request().filter != Filter()) {
    return tr("No pictures within these limits\nWiden the folder or the dates above.");
  }
  return tr("No other pictures\nEvery picture is an example or is marked already.");
}

void ResultList::Refresh(bool keep_place) {
  const std::span<const Hit> hits = ranker_.Shown();
  if (ranker_.Asking()) return SetGroups({{.stacks = StacksOf(hits, ranker_)}}, keep_place);
  const std::span<const Hit> likely = ranker_.LikelyMatches();
  const QString nothing = ranker_.Request().relevant.empty()
                              ? tr("Nothing seems to fit. These come closest")
                              : tr("Nothing more seems to fit. These come closest");
  const Section cut_off{.kind = Section::Kind::kCutOff,
                        .title = likely.empty() ? nothing : tr("The matches probably end here")};
  SetGroups({{.stacks = StacksOf(likely, ranker_), .by_date = by_date_},
             {cut_off, StacksOf(hits.subspan(likely.size()), ranker_)}},
            keep_place);
  if (by_date_ && ranker_.MatchesGoOn()) ranker_.FetchAllMatches([] {});
}

}  // namespace akin::ui
