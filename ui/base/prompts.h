#pragma once

#include <QString>
#include <filesystem>
#include <functional>

#include "ui/base/desktop.h"

class QDialog;
class QWidget;

// Questions that return at once. `then` runs if the user agrees.
namespace akin::ui {

// Shows it over its parent, and deletes it once closed.
void OpenDialog(QDialog* dialog);

// A button with this verb, named "accept", that accepts the dialog, and one that cancels it.
QWidget* NewDialogButtons(QDialog* dialog, const QString& verb);

using OnPath = std::function<void(const std::filesystem::path&)>;

void AskForFolder(QWidget* parent, const QString& title, const OnPath& then);
void AskForFile(QWidget* parent, const QString& title, const QString& filter, const OnPath& then);
void AskForFiles(QWidget* parent, const QString& title,
                 const std::function<void(const Paths&)>& then);

// Never offers to replace a file.
void AskForNewFile(QWidget* parent, const QString& title, const QString& suggestion,
                   const OnPath& then);

void AskForText(QWidget* parent, const QString& title, const QString& label, const QString& text,
                const std::function<void(const QString&)>& then);

void Confirm(QWidget* parent, const QString& question, const QString& detail, const QString& verb,
             const std::function<void()>& then);

}  // namespace akin::ui
