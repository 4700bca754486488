#include "ui/window/menus.h"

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

Menus::Menus(QMenu& main, const Actions& actions, PictureCommands& pictures,
             FolderCommands& folders)
    : QObject(&main),
      for_pictures_(new QMenu(main.parentWidget())),
      for_folders_(new QMenu(main.parentWidget())) {
  const Actions& a = actions;
  auto* theme = new QMenu(tr("&Theme"), &main);
  AddChoices(*theme, {tr("As the &Desktop"), tr("&Light"), tr("Dar&k")},
             static_cast<int>(SavedTheme()),
             [](int chosen) { ApplyTheme(static_cast<Theme>(chosen)); });
  QAction* open_with = pictures.OpenWithMenu();
  Fill(main.addMenu(tr("&File")), {{a.add_folder, a.ask_with_files},
                                   {a.save_search, a.export_pictures},
                                   {open_with, a.show_in_file_manager},
                                   {a.quit}});
  Fill(main.addMenu(tr("&Edit")), {{a.undo, a.redo},
                                   {a.copy, a.copy_path, a.paste},
                                   {a.select_all, a.move_earlier, a.move_later}});
  Fill(main.addMenu(tr("&View")), {{a.browse, a.explore, a.duplicates, a.results, a.found},
                                   {a.view, a.compare, a.larger, a.smaller},
                                   {a.sidebar, a.side_panel},
                                   {theme->menuAction(), a.full_screen}});
  Fill(main.addMenu(tr("&Search")), {{a.new_search, a.search_box, a.ask_with_words, a.find_similar,
                                      a.add_to_query, a.choose_part},
                                     {a.same_subject, a.same_colours, a.same_composition},
                                     {a.relevant, a.irrelevant, a.unmark, a.clear_marks},
                                     {a.refine, a.ask_me},
                                     {a.why, a.toggle_stack, a.fold}});
  Fill(main.addMenu(tr("&Keywords")), {{a.info, a.add_keyword, a.remove_keyword, a.teach_keyword},
                                       a.stars,
                                       {a.write_sidecars, a.automatic_sidecars, a.short_sidecars}});
  Fill(main.addMenu(tr("&Collection")), {{a.update, a.skipped_files},
                                         {a.limit_to_folder, a.relocate_folder, a.exclude_folder,
                                          folders.IncludeMenu(), a.remove_folder},
                                         {a.export_backup, a.import_backup},
                                         {a.image_models}});
  Fill(main.addMenu(tr("&Help")), {{a.help, a.about}});

  Fill(for_pictures_,
       {{a.find_similar, a.add_to_query, a.choose_part},
        {a.same_subject, a.same_colours, a.same_composition},
        {a.relevant, a.irrelevant, a.unmark},
        {a.view, a.compare, a.why, a.info, a.add_keyword},
        {open_with, a.show_in_file_manager, a.copy, a.copy_path, a.export_pictures}});
  Fill(for_folders_,
       {{a.limit_to_folder}, {a.add_folder, a.relocate_folder, a.exclude_folder, a.remove_folder}});
}

}  // namespace akin::ui
