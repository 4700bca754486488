#include "tests/ui/window_test.h"

#include <QAbstractButton>
#include <QAccessible>
#include <QApplication>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSettings>
#include <QTabBar>

#include "ui/base/theme.h"

namespace akin::test {
namespace {

void Await(const std::function<bool()>& condition, const std::string& what) {
  if (!QTest::qWaitFor(condition, 40'000)) throw std::runtime_error("Gave up waiting for " + what);
}

QAction& ActionIn(const QWidget& menu, const QString& text) {
  const auto find = [&]() -> QAction* {
    for (QAction* action : menu.actions()) {
      if (action->iconText().remove(u'…') == text && action->isEnabled()) return action;
    }
    return nullptr;
  };
  Await([&] { return find() != nullptr; }, text.toStdString());
  return *find();
}

// Through its window, so that whatever lies on top gets the click.
void ClickAt(QWidget& widget, QPoint point, Qt::KeyboardModifiers modifiers = {}) {
  QCoreApplication::processEvents();
  QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, modifiers,
                    widget.mapTo(widget.window(), point));
  QCoreApplication::processEvents();
}

}  // namespace

WindowTest::WindowTest() {
  QSettings().clear();
  QSettings().setValue("browse-order", static_cast<int>(ui::BrowseList::Order::kName));
  QSettings().setValue("panel-in-search", true);  // The offscreen platform's screen is too small.
  ui::ApplyTheme(ui::Theme::kLight);
}

void WindowTest::Open(const ui::Paths& paths) {
  Close();
  backend_ = std::make_unique<ui::Backend>(file_);
  window_ = std::make_unique<ui::MainWindow>(*backend_, paths);
  window_->resize(1366, 768);
  window_->show();
  Front();
}

void WindowTest::OpenOnSubjects() {
  WriteSubjects(photos_);
  Open({photos_});
  Settle();
}

void WindowTest::Close() {
  if (window_) window_->close();
  window_.reset();
  backend_.reset();
}

void WindowTest::Settle() {
  const auto quiet = [this] {
    const Collection store(file_);
    ui::Backend& backend = *backend_;
    const std::size_t pictures = CountPictures(store);
    return !backend.updater.Work().Busy() && !backend.files.Opener().Busy() &&
           !backend.exports.Busy() && !backend.files.Reader().Busy() &&
           !backend.searches.Work().Busy() && !backend.ranker.Busy() && !backend.ranker.Loading() &&
           !backend.library.Loading() && !backend.installer.Busy() && !backend.tags.Busy() &&
           backend.library.Contents().revision == CollectionRevision(store) &&
           backend.ranker.Searchable() == pictures && !Only<ui::BrowseList>().Loading();
  };
  Await([this] { return backend_->library.IsOpen(); }, "the collection");
  Await(quiet, "the window to settle");
  QCoreApplication::processEvents();
}

std::string WindowTest::Words() const {
  std::string words;
  if (Only<ui::Workspace>().Grid() != nullptr && Grid().List().rowCount() == 0)
    words = Grid().List().EmptyText().toStdString() + "\n";
  for (const QLabel* label : window_->findChildren<QLabel*>()) {
    if (label->isVisible()) words += label->text().toStdString() + "\n";
  }
  return words;
}

Names WindowTest::Shown() const {
  std::vector<Example> pictures(Grid().List().rowCount());
  for (int row = 0; Example& example : pictures) example.picture = Grid().List().At(row++).picture;
  return NamesOf(pictures);
}

Names WindowTest::NamesOf(const std::vector<Example>& examples) const {
  const Collection store(file_);
  Names names;
  for (const Example& example : examples) {
    const auto picture = LoadPicture(store, example.picture.value_or(0));
    names.push_back((picture ? picture->path : example.origin).stem());
  }
  return names;
}

int WindowTest::RowOf(const std::string& name) const {
  const Names shown = Shown();
  const auto found = std::ranges::find(shown, name);
  if (found == shown.end()) throw std::runtime_error(name + " is not in the grid");
  return static_cast<int>(found - shown.begin());
}

void WindowTest::Press(const QString& keys) {
  for (const QString& key : keys.split(", ")) {
    QTest::keySequence(Front().windowHandle(), QKeySequence(key));
    QCoreApplication::processEvents();
  }
}

void WindowTest::Type(const QString& text) { QTest::keyClicks(Front().focusWidget(), text); }

void WindowTest::Click(const QString& name) {
  QWidget& button = The<QAbstractButton>(name);
  ClickAt(button, {10, button.height() / 2});
}

void WindowTest::ClickTile(int row, TilePart part, Qt::KeyboardModifiers modifiers) {
  const QModelIndex index = Grid().List().index(row);
  const auto place = [&] { return PartOfTile(Grid().visualRect(index), part).center(); };
  if (!Grid().viewport()->rect().contains(place())) Grid().scrollTo(index);
  ClickAt(*Grid().viewport(), place(), modifiers);
}

void WindowTest::ClickItem(const QString& view, const QString& text) {
  auto& list = The<QAbstractItemView>(view);
  const auto find = [&] {
    return list.model()->match(list.model()->index(0, 0), Qt::DisplayRole, text, 1,
                               Qt::MatchExactly | Qt::MatchRecursive);
  };
  Await([&] { return !find().isEmpty(); }, text.toStdString());
  ClickAt(*list.viewport(), list.visualRect(find().front()).center());
}

void WindowTest::ClickTab(const QString& text) {
  QTabBar& tabs = *The("Side panel").findChild<QTabBar*>();
  for (int i = 0; i < tabs.count(); ++i) {
    if (tabs.tabText(i) == text) ClickAt(tabs, tabs.tabRect(i).center());
  }
}

void WindowTest::Choose(const QStringList& path) {
  if (QApplication::activePopupWidget() == nullptr) Click("Menu");
  for (const QString& text : path) {
    auto& menu = dynamic_cast<QMenu&>(*QApplication::activePopupWidget());
    QAction& action = ActionIn(menu, text);
    menu.setActiveAction(&action);
    if (action.menu() == nullptr) QTest::keyClick(&menu, Qt::Key_Return);
  }
  QCoreApplication::processEvents();
}

void WindowTest::Order(const QString& entry) {
  Click("Order");
  Choose({entry});
  Settle();
}

std::string WindowTest::TileText(int row) const {
  const QAccessibleInterface& tile = *QAccessible::queryAccessibleInterface(&Grid())->child(row);
  return (tile.text(QAccessible::Name) + ". " + tile.text(QAccessible::Description)).toStdString();
}

void WindowTest::Pick(const QString& combo_box, int index) {
  auto& box = The<QComboBox>(combo_box);
  QTest::keyClick(&box, Qt::Key_Home);
  for (int i = 0; i < index; ++i) QTest::keyClick(&box, Qt::Key_Down);
  Settle();
}

void WindowTest::AnswerFileDialog(const fs::path& path) {
  Await([] { return qobject_cast<QFileDialog*>(QApplication::activeModalWidget()); }, "a dialog");
  auto* name = Front().findChild<QLineEdit*>("fileNameEdit");
  name->setText(QString::fromStdString(path));
  QTest::keyClick(name, Qt::Key_Return);
  Await([] { return QApplication::activeModalWidget() == nullptr; }, "the dialog to close");
}

void WindowTest::Drop(const QMimeData& data, QWidget& target) {
  const QPoint point = target.mapTo(window_.get(), target.rect().center());
  const Qt::DropActions offered = Qt::CopyAction | Qt::MoveAction;
  QDragEnterEvent enter(point, offered, &data, Qt::LeftButton, Qt::ShiftModifier);
  QDropEvent drop(point, offered, &data, Qt::LeftButton, Qt::ShiftModifier);
  QCoreApplication::sendEvent(window_->windowHandle(), &enter);
  QCoreApplication::sendEvent(window_->windowHandle(), &drop);
  EXPECT_EQ(drop.dropAction(), Qt::CopyAction) << "The source would delete the files.";
}

void WindowTest::DropFiles(const ui::Paths& files, QWidget& target) {
  Drop(*std::unique_ptr<QMimeData>(ui::NewMimeData(files)), target);
  Settle();
}

void WindowTest::FindSimilarTo(const std::string& name) {
  Press("Ctrl+1");
  ClickTile(RowOf(name), TilePart::kFindSimilar);
  Settle();
}

QWidget& WindowTest::Find(const QString& name, const QMetaObject& type) const {
  const auto find = [&]() -> QWidget* {
    for (QWidget* widget : Front().findChildren<QWidget*>()) {
      if (!widget->isVisible() || !widget->metaObject()->inherits(&type)) continue;
      const auto* button = qobject_cast<QAbstractButton*>(widget);
      if (widget->accessibleName() == name ||
          (button != nullptr && button->text().remove(u'&').startsWith(name))) {
        return widget;
      }
    }
    return nullptr;
  };
  Await([&] { return find() != nullptr; }, name.toStdString());
  return *find();
}

// The dialog, or else the window. Offscreen, nothing hands the keyboard back to it.
QWidget& WindowTest::Front() const {
  QWidget* front = QApplication::activeModalWidget();
  if (front == nullptr) front = window_.get();
  if (QGuiApplication::focusWindow() != front->windowHandle()) {
    front->activateWindow();
    Await([&] { return QGuiApplication::focusWindow() == front->windowHandle(); }, "the keyboard");
  }
  return *front;
}

}  // namespace akin::test
