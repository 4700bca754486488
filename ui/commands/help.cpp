#include "ui/commands/help.h"

#include <QCoreApplication>
#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLabel>
#include <QMessageBox>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {

void ShowHelp(QWidget* window, const Actions& actions) {
  auto* dialog = new QDialog(window);
  dialog->setWindowTitle(actions.help->iconText());
  auto* column = new QVBoxLayout(dialog);
  column->setSpacing(12);
  column->addWidget(
      PlainLabel(QObject::tr("1. Choose a picture and press Find Similar, or drop or paste one.\n"
                             "2. Tick the results that fit, and cross out a few that do not.\n"
                             "3. Press Refine, and go on until Found holds what you want.")));
  column->addWidget(NewRule(Qt::Horizontal));

  const QList<QAction*> listed = {
      actions.find_similar, actions.add_to_query, actions.choose_part, actions.relevant,
      actions.irrelevant,   actions.unmark,       actions.refine,      actions.view,
      actions.why,          actions.toggle_stack, actions.browse,      actions.results,
      actions.ask_me,       actions.search_box,   actions.found,       actions.explore,
      actions.duplicates,   actions.compare,      actions.add_keyword, actions.info};
  auto* keys = new QGridLayout;
  keys->setHorizontalSpacing(16);
  const int lines = static_cast<int>(listed.size() + 1) / 2;
  for (int i = 0; const QAction* action : listed) {
    QLabel* name = PlainLabel(action->iconText());
    name->setWordWrap(false);
    keys->addWidget(HeadingLabel(action->shortcut().toString(QKeySequence::NativeText)), i % lines,
                    i / lines * 2, Qt::AlignRight);
    keys->addWidget(name, i % lines, i / lines * 2 + 1);
    ++i;
  }
  column->addLayout(keys);
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Close);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  column->addWidget(buttons);
  OpenDialog(dialog);
}

void ShowAbout(QWidget* window, const std::filesystem::path& collection_file) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, QObject::tr("About Akin"), {},
                              QMessageBox::Close, window);
  box->setIconPixmap(window->windowIcon().pixmap(64));
  box->setTextFormat(Qt::PlainText);
  box->setText(QObject::tr("Akin %1\nFinds pictures in your folders by example.\n\nCollection: %2")
                   .arg(QCoreApplication::applicationVersion(), PathText(collection_file)));
  OpenDialog(box);
}

}  // namespace akin::ui
