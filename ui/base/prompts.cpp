#include "ui/base/prompts.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>
#include <QStandardPaths>

#include "ui/base/text.h"

namespace akin::ui {
namespace {

QFileDialog* NewFileDialog(QWidget* parent, const QString& title, QFileDialog::FileMode mode,
                           const std::function<void(const Paths&)>& then) {
  // Each question starts where it was last answered.
  const QString key = "last-folder/" + title;
  const QString pictures = QStandardPaths::writableLocation(QStandardPaths::PicturesLocation);
  auto* dialog = new QFileDialog(
      parent, title,
      QSettings().value(key, QFileInfo(pictures).isDir() ? pictures : QDir::homePath()).toString());
  dialog->setFileMode(mode);
  dialog->setOption(QFileDialog::ReadOnly, mode == QFileDialog::ExistingFiles);
  QObject::connect(dialog, &QDialog::accepted, parent, [dialog, key, then] {
    QSettings().setValue(key, dialog->directory().path());
    Paths paths;
    for (const QString& name : dialog->selectedFiles()) paths.push_back(ToPath(name));
    if (!paths.empty()) then(paths);
  });
  return dialog;
}

auto WithFirst(const OnPath& then) {
  return [then](const Paths& paths) { then(paths.front()); };
}

}  // namespace

void OpenDialog(QDialog* dialog) {
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  dialog->open();
}

QWidget* NewDialogButtons(QDialog* dialog, const QString& verb) {
  auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel, dialog);
  QPushButton* accept = buttons->addButton(verb, QDialogButtonBox::AcceptRole);
  accept->setObjectName("accept");
  accept->setDefault(true);
  QObject::connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
  QObject::connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
  return buttons;
}

void AskForFolder(QWidget* parent, const QString& title, const OnPath& then) {
  QFileDialog* dialog = NewFileDialog(parent, title, QFileDialog::Directory, WithFirst(then));
  dialog->setOption(QFileDialog::ShowDirsOnly);
  OpenDialog(dialog);
}

void AskForFile(QWidget* parent, const QString& title, const QString& filter, const OnPath& then) {
  QFileDialog* dialog = NewFileDialog(parent, title, QFileDialog::ExistingFile, WithFirst(then));
  dialog->setNameFilter(filter);
  OpenDialog(dialog);
}

void AskForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const Paths&)>& then) {
  OpenDialog(NewFileDialog(parent, title, QFileDialog::ExistingFiles, then));
}

void AskForNewFile(QWidget* parent, const QString& title, const QString& suggestion,
                   const OnPath& then) {
  QFileDialog* dialog = NewFileDialog(parent, title, QFileDialog::AnyFile, WithFirst(then));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setOption(QFileDialog::DontConfirmOverwrite);
  dialog->setDefaultSuffix(suggestion.section(u'.', -1));
  dialog->selectFile(suggestion);
  OpenDialog(dialog);
}

void AskForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                const std::function<void(const QString&)>& then) {
  auto* dialog = new QInputDialog(parent);
  dialog->setWindowTitle(title);
  dialog->setLabelText(label);
  dialog->setTextValue(text);
  QObject::connect(dialog, &QInputDialog::textValueSelected, parent, then);
  OpenDialog(dialog);
}

void Confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
             const std::function<void()>& then) {
  auto* box = new QMessageBox(QMessageBox::NoIcon, verb, {}, QMessageBox::Cancel, parent);
  box->setTextFormat(Qt::PlainText);
  box->setText(question + QStringLiteral("\n\n") + detail);
  QObject::connect(box->addButton(verb, QMessageBox::AcceptRole), &QPushButton::clicked, parent,
                   then);
  box->setDefaultButton(QMessageBox::Cancel);
  OpenDialog(box);
}

}  // namespace akin::ui
