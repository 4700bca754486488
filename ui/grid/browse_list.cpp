#include "ui/grid/browse_list.h"

#include <QRandomGenerator>
#include <QSettings>
#include <algorithm>

#include "core/search/duplicates/stacks.h"
#include "core/store/filter/filter.h"
#include "core/store/filter/terms.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

struct BrowseRows {
  std::vector<PictureId> ids;
  std::vector<float> aspects;
  std::vector<Section> sections;
  BrowseList::Stacks stacks;
};

// Without `open_stacks`, nothing is folded.
// Pictures that are newer than `shapes` are left for the next listing.
BrowseRows ListInOrder(const Collection& store, const PictureShapes& shapes,
                       std::vector<PictureId> ids, BrowseList::Order order, std::size_t seed,
                       const std::optional<std::set<PictureId>>& open_stacks) {
  using enum BrowseList::Order;
  if (order == kNewestFirst) std::ranges::reverse(ids);
  // By a hash, so that new pictures leave the order of the others as it is.
  if (order == kShuffled)
    std::ranges::sort(ids, {}, [seed](PictureId id) { return qHash(id, seed); });

  BrowseRows rows;
  std::vector<std::chrono::local_seconds> taken;
  const auto add = [&](PictureId id, PictureId dated_by) {
    const PictureShape* shape = shapes.Find(id);
    const PictureShape* date = id == dated_by ? shape : shapes.Find(dated_by);
    if (shape == nullptr || date == nullptr) return;
    rows.ids.push_back(id);
    rows.aspects.push_back(shape->aspect);
    taken.push_back(date->taken);
  };
  if (open_stacks) {
    for (Stack& stack : FoldIntoStacks(CopyGraph(store), ids)) {
      add(stack.cover, ids[stack.position]);
      if (stack.stacked.empty()) continue;
      for (const PictureId id : stack.stacked) {
        rows.stacks.cover_of[id] = stack.cover;
        if (open_stacks->contains(stack.cover)) add(id, ids[stack.position]);
      }
      rows.stacks.beneath[stack.cover] = std::move(stack.stacked);
    }
  } else {
    for (const PictureId id : ids) add(id, id);
  }
  if (order == kNewestFirst || order == kOldestFirst) rows.sections = SectionsByDate(taken);
  return rows;
}

}  // namespace

BrowseList::BrowseList(Notices& notices, const Library& library, Updater& updater)
    : library_(library),
      updater_(updater),
      order_(static_cast<Order>(QSettings().value("browse-order").toInt())),
      folding_(QSettings().value("browse-stacks").toBool()),
      seed_(QRandomGenerator::global()->generate64()),
      worker_(library.File()) {
  connect(&library, &Library::Changed, this, [this] {
    ForgetListing();
    Load();
  });
  connect(&updater.Work(), &Worker::BusyChanged, this, &PictureList::StatusChanged);
  connect(&worker_, &Worker::Failed, &notices, &Notices::Warn);
  connect(&worker_, &Worker::BusyChanged, this, [this] {
    if (stale_) Load();
    Q_EMIT StatusChanged();
  });
}

void BrowseList::SetFolder(const std::optional<std::filesystem::path>& folder) {
  if (std::exchange(options_.folder, folder) == folder) return;
  ForgetListing();
  Restart();
  Q_EMIT FolderChanged();
}

void BrowseList::SetFilter(const QString& text) {
  const std::string name = text.trimmed().toStdString();
  if (std::exchange(options_.where, name) != name) Restart();
}

void BrowseList::Refilter() {
  if (!options_.where.empty()) Load();
}

std::string BrowseList::SuggestedKeyword() const {
  for (const FilterTerm& term : SplitFilter(options_.where)) {
    if (term.field == "suggested" && !term.negated) return term.value;
  }
  return {};
}

void BrowseList::SetOrder(Order order) {
  order_ = order;
  ForgetListing();
  seed_ = QRandomGenerator::global()->generate64();
  QSettings().setValue("browse-order", static_cast<int>(order));
  Restart();
}

void BrowseList::SetFolding(bool folding) {
  folding_ = folding;
  QSettings().setValue("browse-stacks", folding);
  Load();
}

Tile BrowseList::At(int row) const {
  const PictureId id = ids_[row];
  const auto stack = stacks_.beneath.find(id);
  if (stack == stacks_.beneath.end())
    return {.picture = id, .unfolded = stacks_.cover_of.contains(id)};
  return {.picture = id,
          .stack_size = static_cast<int>(stack->second.size()) + 1,
          .unfolded = open_stacks_.contains(id)};
}

int BrowseList::ToggleStack(int row) {
  while (row > 0 && stacks_.cover_of.contains(ids_[row])) --row;
  if (!stacks_.beneath.contains(ids_[row])) return row;
  if (open_stacks_.erase(ids_[row]) == 0) open_stacks_.insert(ids_[row]);
  Load();
  return row;
}

std::vector<PictureId> BrowseList::WithFolded(std::vector<PictureId> pictures) const {
  for (std::size_t i = 0, count = pictures.size(); i < count; ++i) {
    const auto stack = stacks_.beneath.find(pictures[i]);
    if (stack == stacks_.beneath.end() || open_stacks_.contains(stack->first)) continue;
    pictures.insert(pictures.end(), stack->second.begin(), stack->second.end());
  }
  return pictures;
}

QString BrowseList::EmptyText() const {
  if (restarted_ || (Loading() && !updater_.Work().Busy())) return {};
  const std::vector<FilterTerm> terms = SplitFilter(options_.where);
  if (std::ranges::any_of(terms, [](const FilterTerm& term) { return term.field.empty(); })) {
    return tr("Press Enter to search by what the pictures show\nNo keyword, caption or name "
              "matches “%1”.")
        .arg(Text(options_.where));
  }
  if (!terms.empty()) return tr("No picture passes\nClick a filter above to remove it.");
  if (updater_.Work().Busy()) {
    return tr("Looking for pictures…\nThey appear here as they are read.");
  }
  return tr("No pictures here\nAdd a folder that holds some, or press F5 to look again.");
}

void BrowseList::Restart() {
  restarted_ = true;
  worker_.Abandon();
  Load();
}

void BrowseList::Load() {
  stale_ = worker_.Busy();
  if (stale_ || !library_.IsOpen()) return;
  worker_.Post(
      [overview = library_.SharedContents(), options = options_, unfiltered = unfiltered_,
       order = order_, seed = seed_,
       open = folding_ ? std::optional(open_stacks_) : std::nullopt](WorkerContext& context) {
        const Collection& store = context.Store();
        if (unfiltered->empty()) {
          *unfiltered =
              order != Order::kName && !options.folder
                  ? overview->shapes.ByDate()
                  : BrowsePictures(store, {.folder = options.folder,
                                           .order = order == Order::kName ? PictureOrder::kName
                                                                          : PictureOrder::kDate});
        }
        std::vector<PictureId> ids = *unfiltered;
        KeepPassing(store, options.where, ids);
        return ListInOrder(store, overview->shapes, std::move(ids), order, seed, open);
      },
      [this](BrowseRows rows) {
        keeps_place_ = !std::exchange(restarted_, false);
        stacks_ = std::move(rows.stacks);
        if (keeps_place_ && rows.ids == ids_ && rows.aspects == aspects_ &&
            rows.sections == sections_)
          return;
        beginResetModel();
        ids_ = std::move(rows.ids);
        aspects_ = std::move(rows.aspects);
        sections_ = std::move(rows.sections);
        endResetModel();
      });
}

}  // namespace akin::ui
