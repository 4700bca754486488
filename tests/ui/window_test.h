#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <QMimeData>
#include <QTest>
#include <memory>

#include "tests/support/locations.h"
#include "tests/ui/subjects.h"
#include "ui/window/main_window.h"

// Runs the event loop until the condition holds.
#define ASSERT_SOON(condition) \
  ASSERT_TRUE(QTest::qWaitFor([&] { return static_cast<bool>(condition); }, 40'000)) << Words()

namespace akin::test {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;
using ui::TilePart;

// The real window, driven by keys and clicks alone.
class WindowTest : public testing::Test {
 protected:
  WindowTest();
  ~WindowTest() override { Close(); }

  void Open(const ui::Paths& paths = {});
  void OpenOnSubjects();
  void Close();
  // Until the collection is up to date, the search ranked and stored, and every edit followed up.
  void Settle();

  // The visible widget with this accessible name, or a button with this text. Throws without one.
  template <class Widget = QWidget>
  Widget& The(const QString& name) const {
    return dynamic_cast<Widget&>(Find(name, Widget::staticMetaObject));
  }
  template <class Widget>
  Widget& Only() const {
    return *window_->findChild<Widget*>();
  }
  ui::PictureGrid& Grid() const { return *Only<ui::Workspace>().Grid(); }
  std::string Words() const;  // Of every visible label.
  bool Says(const std::string& text) const { return Words().find(text) != std::string::npos; }
  Names Shown() const;  // The file names in the grid.
  Names NamesOf(const std::vector<Example>& examples) const;
  const SearchRequest& Request() const { return backend_->session.Request(); }
  std::string TileText(int row) const;  // As a screen reader gets it.
  int RowOf(const std::string& name) const;

  void Press(const QString& keys);  // Such as "Home, Shift+Right".
  void Type(const QString& text);
  void Click(const QString& name);
  void ClickTile(int row, TilePart part = TilePart::kPicture, Qt::KeyboardModifiers modifiers = {});
  void ClickItem(const QString& view, const QString& text);
  void ClickTab(const QString& text);
  void Choose(const QStringList& path);  // From the menu that is open, or else from the main menu.
  void Order(const QString& entry);
  void Pick(const QString& combo_box, int index);
  void AnswerFileDialog(const fs::path& path);
  void Drop(const QMimeData& data, QWidget& target);
  void DropFiles(const ui::Paths& files, QWidget& target);
  void FindSimilarTo(const std::string& name);

  ScratchFolder scratch_;
  fs::path photos_ = canonical(scratch_.Path()) / "photos";
  fs::path file_ = scratch_ / "test.akin";
  std::unique_ptr<ui::Backend> backend_;
  std::unique_ptr<ui::MainWindow> window_;

 private:
  QWidget& Find(const QString& name, const QMetaObject& type) const;
  QWidget& Front() const;
};

}  // namespace akin::test
