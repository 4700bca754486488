#include "ui/window/menus.h"

#include <QActionGroup>

#include "ui/base/theme.h"

namespace akin::ui {
namespace {

// With a separator between the groups.
void Fill(QMenu* menu, std::initializer_list<QList<QAction*>> groups) {
  for (const QList<QAction*>& group : groups) {
    if (!menu->isEmpty()) menu->addSeparator();
    menu->addActions(group);
  }
}

}  // namespace

Menus::Menus(const Actions& actions, PictureCommands& pictures, FolderCommands& folders,
             const QList<QAction*>& panels) {
  const Actions& a = actions;
  QAction* open_with = pictures.OpenWithMenu();
  Fill(addMenu(tr("&File")), {{a.add_folder, a.ask_with_files},
                              {a.save_search, a.export_pictures},
                              {open_with, a.show_in_file_manager},
                              {a.quit}});
  Fill(addMenu(tr("&Edit")),
       {{a.undo, a.redo}, {a.copy, a.copy_path, a.paste}, {a.select_all, a.filter_by_name}});
  Fill(addMenu(tr("&View")), {{a.browse, a.results},
                              {a.view, a.larger, a.smaller},
                              panels,
                              {NewThemeMenu(), a.full_screen}});
  Fill(addMenu(tr("&Search")),
       {{a.new_search, a.ask_with_words, a.find_similar, a.add_to_query, a.choose_part},
        {a.relevant, a.irrelevant, a.unmark, a.clear_marks},
        {a.refine, a.ask_me},
        {a.why, a.toggle_stack}});
  Fill(addMenu(tr("&Collection")), {{a.update, a.skipped_files},
                                    {a.limit_to_folder, a.relocate_folder, a.exclude_folder,
                                     folders.IncludeMenu(), a.remove_folder},
                                    {a.export_backup, a.import_backup},
                                    {a.image_models}});
  Fill(addMenu(tr("&Help")), {{a.help, a.about}});

  Fill(for_pictures_,
       {{a.find_similar, a.add_to_query, a.choose_part},
        {a.relevant, a.irrelevant, a.unmark},
        {a.view, a.why},
        {open_with, a.show_in_file_manager, a.copy, a.copy_path, a.export_pictures}});
  Fill(for_folders_,
       {{a.limit_to_folder}, {a.add_folder, a.relocate_folder, a.exclude_folder, a.remove_folder}});
}

QAction* Menus::NewThemeMenu() {
  auto* menu = new QMenu(tr("&Theme"), this);
  auto* group = new QActionGroup(menu);
  for (const auto& [text, theme] : {std::pair(tr("As the &Desktop"), Theme::kSystem),
                                    {tr("&Light"), Theme::kLight},
                                    {tr("Dar&k"), Theme::kDark}}) {
    QAction* action = menu->addAction(text, [chosen = theme] { ApplyTheme(chosen); });
    action->setCheckable(true);
    action->setChecked(theme == SavedTheme());
    group->addAction(action);
  }
  return menu->menuAction();
}

}  // namespace akin::ui
