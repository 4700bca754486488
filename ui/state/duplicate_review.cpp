#include "ui/state/duplicate_review.h"

#include "core/store/not_duplicates.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

QString FilesText(std::size_t count) {
  return Counted(count, DuplicateReview::tr("1 file"), DuplicateReview::tr("%1 files"));
}

QString FailuresText(const QString& lead, const std::vector<SkippedFile>& files) {
  constexpr std::size_t kMostNamed = 3;
  QStringList lines = {lead.arg(FilesText(files.size()))};
  for (const SkippedFile& file : std::span(files).first(std::min(files.size(), kMostNamed))) {
    lines << PathText(file.path) + QStringLiteral(": ") + Text(file.reason);
  }
  return lines.join(u'\n');
}

}  // namespace

DuplicateReview::DuplicateReview(Notices& notices, const Library& library, SearchStore& searches,
                                 Updater& updater)
    : notices_(notices),
      library_(library),
      searches_(searches),
      updater_(updater),
      worker_(library.File()) {
  connect(&library, &Library::Changed, this, &DuplicateReview::Load);
  connect(&worker_, &Worker::Failed, &notices, &Notices::Warn);
}

void DuplicateReview::SetWanted(bool wanted) {
  if (std::exchange(wanted_, wanted) != wanted) Load();
}

void DuplicateReview::SetTicked(std::span<const PictureId> ticked,
                                std::span<const PictureId> unticked) {
  if (!plan_.SetTicked(ticked, unticked))
    Q_EMIT notices_.Mentioned(tr("One file of each photo must stay. Untick another first."));
  Q_EMIT TicksChanged();
}

void DuplicateReview::MoveToTrash(std::vector<Removal> removals) {
  const auto report = std::make_shared<TrashReport>();
  updater_.Edit(
      [removals = std::move(removals), report, &saving = searches_.Work()](WorkerContext& context) {
        saving.Drain();  // The open search's marks are passed on in the collection.
        *report = akin::MoveToTrash(context.Store(), removals, context.job);
        return QString();
      },
      [this, report] {
        std::int64_t bytes = 0;
        for (const TrashedPicture& trashed : report->trashed)
          bytes += trashed.removal.extra.file_size;
        QString text = tr("Moved %1 (%2) to the Trash.")
                           .arg(FilesText(report->trashed.size()), BytesText(bytes));
        if (!report->refused.empty())
          text += u' ' + FailuresText(tr("%1 stayed."), report->refused);
        if (report->trashed.empty()) return notices_.Warn(text);
        searches_.ReloadOpen();
        Done(text, !report->refused.empty(), [this, report] { PutBack(report); });
      });
}

void DuplicateReview::MarkNotDuplicates(const std::vector<PictureId>& pictures) {
  const auto applying = [pictures](auto change) {
    return [pictures, change](WorkerContext& context) {
      change(context.Store(), pictures);
      return QString();
    };
  };
  updater_.Edit(applying(akin::MarkNotDuplicates), [this, applying] {
    Done(tr("Akin will not take those for duplicates again."), false,
         [this, applying] { updater_.Edit(applying(UnmarkNotDuplicates)); });
  });
}

void DuplicateReview::Undo() {
  if (undo_.empty()) return;
  Q_EMIT notices_.Withdrawn("duplicates");
  const std::function<void()> undo = std::move(undo_.back());
  undo_.pop_back();
  undo();
  Q_EMIT TicksChanged();
}

void DuplicateReview::Load() {
  if (!wanted_ || !library_.IsOpen()) return;
  worker_.Abandon();
  worker_.Post([](WorkerContext& context) { return FindDuplicates(context.Store()); },
               [this](Duplicates duplicates) {
                 Q_EMIT AboutToList();
                 loaded_ = true;
                 plan_.SetDuplicates(std::move(duplicates));
                 Q_EMIT Listed();
                 Q_EMIT TicksChanged();
               });
}

void DuplicateReview::Done(const QString& text, bool warning, std::function<void()> undo) {
  undo_.push_back(std::move(undo));
  Q_EMIT notices_.Raised({"duplicates", text, warning, {{tr("Undo"), [this] { Undo(); }}}});
  Q_EMIT TicksChanged();
}

void DuplicateReview::PutBack(const std::shared_ptr<const TrashReport>& report) {
  const auto failures = std::make_shared<std::vector<SkippedFile>>();
  updater_.Edit(
      [report, failures, &saving = searches_.Work()](WorkerContext& context) {
        saving.Drain();
        *failures = UndoTrash(context.Store(), *report);
        return QString();
      },
      [this, report, failures] {
        searches_.ReloadOpen();
        const QString text = failures->empty()
                                 ? tr("Put back %1.").arg(FilesText(report->trashed.size()))
                                 : FailuresText(tr("%1 could not be put back."), *failures);
        Q_EMIT notices_.Raised({"duplicates", text, !failures->empty()});
      });
}

}  // namespace akin::ui
