#pragma once

#include <QBoxLayout>
#include <QWidget>

namespace akin::ui {

// On the left: a button for each view, then sections such as the albums and the folders.
class Sidebar : public QWidget {
  Q_OBJECT

 public:
  Sidebar();

  // The button follows the action's visibility, and shows its data() as a count.
  void AddView(QAction* action);

  // Its heading folds it away. `action`, if any, gets a button there. Sections with a `stretch`
  // share the height that the others leave.
  void AddSection(const QString& title, QAction* action, QWidget* content, int stretch);

  QBoxLayout& Footer() const { return *footer_; }

 protected:
  bool event(QEvent* event) override;

 private:
  void SoftenSelection();

  QVBoxLayout* views_ = new QVBoxLayout;
  QVBoxLayout* sections_ = new QVBoxLayout;
  QVBoxLayout* footer_ = new QVBoxLayout;
};

}  // namespace akin::ui
