#include "ui/keywords/keyword_commands.h"

#include <QCompleter>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>

#include "core/pipeline/keywords/sidecar_writer.h"
#include "core/store/filter/terms.h"
#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

// Its name as an album, or else the words that it looks for.
QString NameOfSearch(const Session& session) {
  if (const std::string& name = session.Current().search.name; !name.empty()) return Text(name);
  for (const Example& example : session.Request().query) {
    if (!example.words.empty() && !example.negated) return Text(example.words);
  }
  return {};
}

}  // namespace

KeywordCommands::KeywordCommands(QWidget* window, const Session& session, Tags& tags,
                                 Teaching& teaching, const Actions& actions, Workspace& workspace)
    : QObject(window),
      window_(window),
      session_(session),
      tags_(tags),
      teaching_(teaching),
      actions_(actions),
      workspace_(workspace) {
  OnTrigger(actions.add_keyword, this, [this] { AskAndDecide(Decision::kConfirmed); });
  OnTrigger(actions.remove_keyword, this, [this] { AskAndDecide(Decision::kRejected); });
  OnTrigger(actions.teach_keyword, this, [this] { AskAndTeach(); });
  for (int stars = 0; stars < actions.stars.size(); ++stars) {
    OnTrigger(actions.stars[stars], this, [this, stars] { Rate(stars); });
  }
  OnTrigger(actions.write_sidecars, this, [&tags] { tags.WriteSidecars(true); });
  for (const auto& [action, setting] :
       {std::pair(actions.automatic_sidecars, kAutomaticSidecarsSetting),
        {actions.short_sidecars, kShortSidecarsSetting}}) {
    action->setCheckable(true);
    connect(action, &QAction::triggered, this,
            [&tags, key = setting](bool on) { tags.SetOption(key, on); });
  }
  connect(&tags, &Tags::Changed, this, [&] {
    const Tags::Summary& now = tags.Current();
    actions.automatic_sidecars->setChecked(now.automatic);
    actions.short_sidecars->setChecked(now.short_names);
    actions.write_sidecars->setEnabled(now.unwritten > 0);
    actions.write_sidecars->setToolTip(
        tr("Write the changes to %1 into sidecars").arg(PicturesText(now.unwritten)));
  });
  connect(&workspace, &Workspace::SelectionChanged, this, &KeywordCommands::Enable);
  Enable();
}

std::vector<PictureId> KeywordCommands::Chosen() const {
  const PictureGrid* grid = workspace_.Grid();
  const std::vector<PictureId> pictures =
      workspace_.CountChosen() > 0 ? workspace_.Chosen() : workspace_.Front().Outcome();
  return grid != nullptr ? grid->List().WithFolded(pictures) : pictures;
}

void KeywordCommands::DecideOnChosen(const QStringList& keywords, Decision decision) {
  const QString named = QuotedText(keywords.join(", ").toStdString());
  tags_.Change(
      [pictures = Chosen(), keywords, decision](Collection& store) {
        WriteTransaction transaction(store);
        TagChange undo;
        for (const QString& keyword : keywords) {
          const TagChange part = Decide(store, pictures, keyword.toStdString(), decision);
          undo.keywords.insert(undo.keywords.begin(), part.keywords.begin(), part.keywords.end());
        }
        transaction.Commit();
        return undo;
      },
      (decision == Decision::kConfirmed ? tr("Added %1 to %2.") : tr("Took %1 off %2."))
          .arg(named, "%1"));
}

void KeywordCommands::AnswerSuggestion(const std::string& keyword, Decision decision) {
  tags_.AnswerSuggestion(Chosen(), keyword, decision);
}

void KeywordCommands::Ask(const QString& title, const QString& label, const QString& verb,
                          const QString& text, const std::function<void(const QString&)>& then) {
  QStringList known;
  for (const auto& [keyword, count] : tags_.Current().keywords) known << Text(keyword);
  auto* dialog = new QDialog(window_);
  dialog->setWindowTitle(title);
  dialog->setMinimumWidth(380);
  auto* line = new QLineEdit(text);
  line->setAccessibleName(tr("Keyword"));
  line->setCompleter(new QCompleter(known, line));
  line->completer()->setCaseSensitivity(Qt::CaseInsensitive);
  line->completer()->setFilterMode(Qt::MatchContains);
  line->selectAll();
  auto* column = new QVBoxLayout(dialog);
  column->addWidget(PlainLabel(label));
  column->addWidget(line);
  column->addWidget(NewDialogButtons(dialog, verb));
  // An open list of offers would keep Enter from the dialog. Queued, so that a chosen one is in
  // place.
  connect(
      line, &QLineEdit::returnPressed, dialog,
      [dialog] {
        if (dialog->isVisible()) dialog->accept();
      },
      Qt::QueuedConnection);
  connect(dialog, &QDialog::accepted, this, [line, then] {
    if (!line->text().trimmed().isEmpty()) then(line->text().trimmed());
  });
  OpenDialog(dialog);
}

// It offers the last answer again, so K and Enter tag one picture after another. For all that a
// search has found, it offers its name.
void KeywordCommands::AskAndDecide(Decision decision) {
  const bool adding = decision == Decision::kConfirmed;
  const QString offered = workspace_.CountChosen() > 0 ? last_keywords_ : NameOfSearch(session_);
  Ask(adding ? tr("Add Keywords") : tr("Remove Keywords"),
      tr("For %1. Separate keywords by commas, and levels as in Places|France.")
          .arg(PicturesText(Chosen().size())),
      adding ? tr("Add") : tr("Remove"), offered, [this, decision](const QString& text) {
        last_keywords_ = text;
        QStringList keywords = {text};
        if (!tags_.Current().keywords.contains(text.toStdString())) {
          keywords = text.split(',', Qt::SkipEmptyParts);
        }
        for (QString& keyword : keywords) keyword = keyword.trimmed();
        DecideOnChosen(keywords, decision);
      });
}

void KeywordCommands::AskAndTeach() {
  const SearchRequest search = workspace_.InSearch() ? session_.Request() : SearchRequest();

  Ask(tr("Teach a Keyword"),
      IsBlank(search)
          ? tr("Akin starts from the pictures that have this keyword, or else from its name.")
          : tr("This search's examples and relevant pictures get the keyword, and Akin asks on."),
      tr("Teach"), IsBlank(search) ? QString() : NameOfSearch(session_),
      [this, search](const QString& keyword) { teaching_.Start(keyword.toStdString(), search); });
}

void KeywordCommands::Rate(int stars) {
  tags_.Change(
      [pictures = Chosen(), stars](Collection& store) { return SetRating(store, pictures, stars); },
      stars == 0 ? tr("No stars for %1.") : QString(stars, u'★') + tr(" for %1."));
}

void KeywordCommands::Enable() {
  const bool chosen = workspace_.CountChosen() > 0;
  for (QAction* action : actions_.stars + QList{actions_.remove_keyword})
    action->setEnabled(chosen);
  actions_.add_keyword->setEnabled(chosen || !workspace_.Front().Outcome().empty());
}

}  // namespace akin::ui
