#include "ui/commands/words_commands.h"

#include "core/store/filter/terms.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

const QString kNamedTopic = QStringLiteral("named");

}  // namespace

WordsCommands::WordsCommands(SearchBox& box, Notices& notices, const Session& session,
                             Ranker& ranker, PictureFiles& files, BrowseList& browse,
                             const Actions& actions)
    : QObject(&box),
      box_(box),
      notices_(notices),
      ranker_(ranker),
      files_(files),
      browse_(browse),
      actions_(actions) {
  pause_.setSingleShot(true);
  pause_.setInterval(100);
  connect(&box, &QLineEdit::textEdited, this, &WordsCommands::Typed);
  connect(&pause_, &QTimer::timeout, this, &WordsCommands::Anticipate);
  connect(&box, &SearchBox::Submitted, this, &WordsCommands::Submit);
  const auto withdraw = [this] { Q_EMIT notices_.Withdrawn(kNamedTopic); };
  connect(&session, &Session::Asked, this, withdraw);
  connect(actions.results, &QAction::toggled, this, withdraw);
}

// The model cannot be interrupted, so within a burst of keys it waits for the pause.
void WordsCommands::Typed() {
  typed_since_ = true;
  if (!pause_.isActive()) Anticipate();
  pause_.start();
}

void WordsCommands::Anticipate() {
  if (std::exchange(typed_since_, false))
    ranker_.Anticipate(box_.text().simplified().toStdString());
}

void WordsCommands::Submit(const QString& words, const QString& filter, bool join) {
  pause_.stop();
  const bool by_meaning = join || ranker_.SearchableByWords() > 0;
  if (by_meaning) box_.Ask(words, join);
  const auto take = [=, this, number = ++submissions_](std::size_t named) {
    if (number != submissions_) return;
    if (by_meaning) {
      OfferNamed(words, filter, named);
    } else if (named > 0) {
      BrowseNamed(words, filter);
    } else {
      box_.Ask(words, join);  // It leads to the offer of the model.
    }
  };
  files_.Reader().Post(
      [text = words.toStdString(), limits = filter.toStdString()](WorkerContext& context) {
        // Words to avoid alone name no picture.
        if (std::ranges::all_of(SplitFilter(text), &FilterTerm::negated)) return 0UZ;
        return PicturesPassing(context.Store(), {.where = JoinFilters(limits, text)}).size();
      },
      take, [take](const QString&) { take(0); });  // Words need not be a filter, as "12:30" is not.
}

void WordsCommands::OfferNamed(const QString& words, const QString& filter, std::size_t count) {
  if (count == 0 || !actions_.results->isChecked()) return;
  Q_EMIT notices_.Raised(
      {.topic = kNamedTopic,
       .text = tr("%1 is also in the keywords, captions or names of %2.")
                   .arg(QuotedText(words.toStdString()), PicturesText(count)),
       .choices = {{tr("Show Those"), [=, this] { BrowseNamed(words, filter); }}}});
}

void WordsCommands::BrowseNamed(const QString& words, const QString& filter) {
  if (!actions_.browse->isChecked() || browse_.rowCount() == 0) browse_.SetFolder({});
  box_.SetBrowseFilter(filter, words);
  actions_.browse->trigger();
}

}  // namespace akin::ui
