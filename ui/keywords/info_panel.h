#pragma once

#include "ui/keywords/keyword_commands.h"

namespace akin::ui {

// What is known of the current picture. Its buttons act on all that are chosen.
class InfoPanel : public QWidget {
  Q_OBJECT

 public:
  InfoPanel(const Library& library, const Tags& tags, KeywordCommands& commands,
            const Actions& actions, const Workspace& workspace);

 protected:
  void showEvent(QShowEvent*) override { Load(); }

 private:
  struct Info {
    Picture picture;
    Metadata metadata;
    std::vector<std::string> suggested;
  };

  void Load();
  void Show(const std::optional<Info>& info);
  QLayout* NewStars(int rating);
  void AddKeywords(const Info& info, QBoxLayout& column);
  static QLayout* NewFacts(const Info& info);

  KeywordCommands& commands_;
  const Actions& actions_;
  const Workspace& workspace_;
  QWidget* page_ = nullptr;
  Worker worker_;
};

}  // namespace akin::ui
