#include "ui/bars/limit_buttons.h"

#include <QBoxLayout>
#include <QDate>
#include <QDialog>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

#include "ui/base/prompts.h"
#include "ui/base/text.h"

namespace akin::ui {
namespace {

using Day = std::optional<std::chrono::local_days>;

QDate DateOf(Day day) { return day ? ToDate(*day) : QDate(); }

Day ToDay(QDate date) {
  if (date.isNull()) return std::nullopt;
  return std::chrono::local_days(std::chrono::days(QDate(1970, 1, 1).daysTo(date)));
}

struct Period {
  QDate first;
  QDate last;
};

// Without text, both dates are null.
std::optional<Period> ParsePeriod(const QString& text) {
  const auto parse = [&](const char* format) { return QDate::fromString(text.trimmed(), format); };
  if (text.trimmed().isEmpty()) return Period();
  if (const QDate day = parse("yyyy-M-d"); day.isValid()) return Period{day, day};
  if (const QDate day = parse("yyyy-M"); day.isValid())
    return Period{day, day.addMonths(1).addDays(-1)};
  if (const QDate day = parse("yyyy"); day.isValid())
    return Period{day, day.addYears(1).addDays(-1)};
  return std::nullopt;
}

QString DaysText(QDate first, QDate last) {
  const auto text = [](QDate date) {
    return QLocale().toString(date, LimitButtons::tr("d MMM yyyy"));
  };
  if (first.isNull() && last.isNull()) return LimitButtons::tr("Any date");
  if (last.isNull()) return LimitButtons::tr("Since %1").arg(text(first));
  if (first.isNull()) return LimitButtons::tr("Until %1").arg(text(last));
  return LimitButtons::tr("%1 – %2").arg(text(first), text(last));
}

}  // namespace

LimitButtons::LimitButtons(const Library& library, Session& session)
    : library_(library),
      session_(session),
      folder_(NewLimitButton(tr("Limit by folder"), Glyph::kFolder, &LimitButtons::FillFolderMenu)),
      dates_(NewLimitButton(tr("Limit by date"), Glyph::kCalendar, &LimitButtons::FillDateMenu)) {
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->setSpacing(2);
  row->addWidget(folder_);
  row->addWidget(dates_);
  connect(&session, &Session::Changed, this, &LimitButtons::ShowLimits);
  ShowLimits();
}

QToolButton* LimitButtons::NewLimitButton(const QString& name, Glyph glyph,
                                          void (LimitButtons::*fill)(QMenu&)) {
  auto* button = new QToolButton;
  button->setAccessibleName(name);
  button->setToolTip(name);
  button->setAutoRaise(true);
  button->setCheckable(true);
  button->setIcon(Icon(glyph));
  button->setIconSize({18, 18});
  button->setFocusPolicy(Qt::TabFocus);
  button->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
  connect(button, &QToolButton::clicked, this, [this, button, fill] {
    ShowLimits();
    auto* menu = new QMenu(button);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    (this->*fill)(*menu);
    menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
  });
  return button;
}

void LimitButtons::FillFolderMenu(QMenu& menu) {
  AddFolder(menu, tr("All folders"), std::nullopt);
  menu.addSeparator();
  AddFolders(menu, library_.Contents().tree.children);
}

void LimitButtons::AddFolders(QMenu& menu, const std::vector<FolderNode>& nodes) {
  for (const FolderNode& node : nodes) {
    const QString name = WithoutMnemonics(PathText(node.path.filename()));
    if (node.children.empty()) {
      AddFolder(menu, name, node.path);
      continue;
    }
    QMenu* below = menu.addMenu(name);
    const auto fill = [this, below, name, path = node.path] {
      AddFolder(*below, tr("All of %1").arg(name), path);
      below->addSeparator();
      if (const FolderNode* now = library_.FindFolder(path)) AddFolders(*below, now->children);
    };
    connect(below, &QMenu::aboutToShow, this, fill, Qt::SingleShotConnection);
  }
}

void LimitButtons::AddFolder(QMenu& menu, const QString& text,
                             const std::optional<std::filesystem::path>& folder) {
  menu.addAction(text, this, [this, folder] {
    session_.Adjust([&](SearchRequest& request) { request.filter.folder = folder; });
  });
}

void LimitButtons::FillDateMenu(QMenu& menu) {
  const QDate today = QDate::currentDate();
  const auto add = [&](const QString& text, QDate first) {
    menu.addAction(text, this, [this, first] { LimitDays(first, {}); });
  };
  add(tr("Any date"), {});
  menu.addSeparator();
  add(tr("Past month"), today.addMonths(-1));
  add(tr("Past year"), today.addYears(-1));
  add(tr("Past five years"), today.addYears(-5));
  menu.addAction(tr("Between…"), this, &LimitButtons::AskForDays);
}

void LimitButtons::AskForDays() {
  const Filter& filter = session_.Request().filter;
  auto* dialog = new QDialog(window());
  dialog->setWindowTitle(tr("Limit by Date Taken"));
  auto* form = new QFormLayout(dialog);
  const auto add = [form](const QString& label, Day day) {
    auto* edit = new QLineEdit(DateOf(day).toString(Qt::ISODate));
    edit->setPlaceholderText(tr("No limit"));
    form->addRow(label, edit);
    return edit;
  };
  const QLineEdit* from = add(tr("&From:"), filter.first_day);
  const QLineEdit* to = add(tr("&To:"), filter.last_day);
  form->addRow(QuietLabel(tr("A year, a month or a day: 2019, 2019-06 or 2019-06-15.")));
  QWidget* buttons = NewDialogButtons(dialog, tr("Limit"));
  form->addRow(buttons);
  for (const QLineEdit* edit : {from, to}) {
    connect(edit, &QLineEdit::textChanged, dialog, [=] {
      buttons->findChild<QPushButton*>("accept")->setEnabled(ParsePeriod(from->text()) &&
                                                             ParsePeriod(to->text()));
    });
  }
  connect(dialog, &QDialog::accepted, this, [this, from, to] {
    LimitDays(ParsePeriod(from->text())->first, ParsePeriod(to->text())->last);
  });
  dialog->setMinimumWidth(400);
  OpenDialog(dialog);
}

void LimitButtons::LimitDays(QDate first, QDate last) {
  session_.Adjust([&](SearchRequest& request) {
    request.filter.first_day = ToDay(first);
    request.filter.last_day = ToDay(last);
  });
}

void LimitButtons::ShowLimits() {
  const SearchRequest& request = session_.Request();
  const auto& [folder, first_day, last_day, where] = request.filter;
  const QString name = folder ? PathText(folder->filename()) : tr("All folders");
  folder_->setText(WithoutMnemonics(fontMetrics().elidedText(name, Qt::ElideMiddle, 140)));
  folder_->setChecked(folder.has_value());
  dates_->setText(DaysText(DateOf(first_day), DateOf(last_day)));
  dates_->setChecked(first_day || last_day);
  for (QToolButton* button : {folder_, dates_}) {
    button->setToolButtonStyle(button->isChecked() ? Qt::ToolButtonTextBesideIcon
                                                   : Qt::ToolButtonIconOnly);
  }
}

}  // namespace akin::ui
