#pragma once

#include <QAction>
#include <QObject>

#include "ui/base/widgets.h"

namespace akin::ui {

// Every command of the window, with its words and keys. Widgets show them; ui/commands runs them.
class Actions : public QObject {
  Q_OBJECT

  QAction* New(const QString& text, const QList<QKeySequence>& keys = {},
               std::optional<Glyph> glyph = {}) {
    return NewAction(this, text, {glyph, keys});
  }

 public:
  QAction* add_folder = New(tr("&Add Folder…"), {tr("Ctrl+Shift+O")}, Glyph::kPlus);
  QAction* add_pictures_folder = New(tr("Use My Pictures Folder"));
  QAction* add_samples = New(tr("Try the Sample Pictures"));
  QAction* ask_with_files = New(tr("Search with a &File…"), {QKeySequence::Open});
  QAction* save_search = New(tr("&Save as Album…"), {QKeySequence::Save}, Glyph::kSaved);
  QAction* export_pictures = New(tr("&Export…"), {tr("Ctrl+E")}, Glyph::kExport);
  QAction* show_in_file_manager = New(tr("Show in File &Manager"));
  QAction* quit = New(tr("&Quit"), {tr("Ctrl+Q")});

  QAction* undo = New(tr("&Undo"), {QKeySequence::Undo}, Glyph::kUndo);
  QAction* redo = New(tr("&Redo"), {tr("Ctrl+Shift+Z"), tr("Ctrl+Y")}, Glyph::kRedo);
  QAction* copy = New(tr("&Copy"), {QKeySequence::Copy});
  QAction* copy_path = New(tr("Copy Pa&th"), {tr("Ctrl+Shift+C")});
  QAction* paste = New(tr("&Paste and Search"), {QKeySequence::Paste});
  QAction* select_all = New(tr("Select &All"), {QKeySequence::SelectAll});
  QAction* move_earlier = New(tr("Move &Earlier in the Album"), {tr("Alt+Left")});
  QAction* move_later = New(tr("Move &Later in the Album"), {tr("Alt+Right")});

  QAction* browse = New(tr("&Browse"), {tr("Ctrl+1")}, Glyph::kPicture);
  QAction* results = New(tr("&Results"), {tr("Ctrl+2")}, Glyph::kSearch);
  QAction* found = New(tr("F&ound"), {tr("Ctrl+3")}, Glyph::kFound);
  QAction* explore = New(tr("&Explore"), {tr("Ctrl+4")}, Glyph::kExplore);
  QAction* duplicates = New(tr("&Duplicates"), {tr("Ctrl+5")}, Glyph::kStack);
  QAction* compare = New(tr("&Compare"), {tr("C")}, Glyph::kCompare);
  QAction* view = New(tr("&View Picture"), {tr("V")});
  QAction* larger = New(tr("Zoom &In"), {tr("Ctrl++"), tr("Ctrl+="), tr("+"), tr("=")});
  QAction* smaller = New(tr("Zoom &Out"), {tr("Ctrl+-"), tr("-")});
  QAction* menu = New(tr("Menu"), {tr("F10")});
  QAction* sidebar = New(tr("&Sidebar"), {tr("F9")}, Glyph::kSidebar);
  QAction* side_panel = New(tr("Side &Panel"), {tr("F4")}, Glyph::kSidePanel);
  QAction* full_screen = New(tr("&Full Screen"), {tr("F11")});

  QAction* new_search = New(tr("&New Search"), {QKeySequence::New});
  QAction* ask_with_words = New(tr("Search by Wor&ds"), {tr("Ctrl+K")});
  QAction* search_box = New(tr("Search &Box"), {QKeySequence::Find, tr("/")});
  QAction* find_similar = New(tr("Find &Similar"), {tr("S")}, Glyph::kSearch);
  QAction* same_subject = New(tr("Find the Same Su&bject"));
  QAction* same_colours = New(tr("Find the Same Co&lours"));
  QAction* same_composition = New(tr("Find the Same Compos&ition"));
  QAction* add_to_query = New(tr("&Add to the Examples"), {tr("Shift+S")});
  QAction* choose_part = New(tr("Search for a &Part…"), {tr("P")});
  QAction* relevant = New(tr("&Relevant"), {tr("Y")}, Glyph::kTick);
  QAction* irrelevant = New(tr("N&ot Relevant"), {tr("N")}, Glyph::kCross);
  QAction* unmark = New(tr("&Unmark"), {tr("U")});
  QAction* clear_marks = New(tr("&Clear All Marks"));
  QAction* refine = New(tr("Re&fine"), {tr("R"), tr("Ctrl+Return")});
  QAction* ask_me = New(tr("Ask &Me"), {tr("A")});
  QAction* toggle_stack = New(tr("Open or Close Stac&k"), {tr("O")});
  QAction* fold = New(tr("S&tack Copies and Bursts"));
  QAction* why = New(tr("&Why This Result?"), {tr("W")});

  QAction* info = New(tr("&Info"), {tr("I")});
  QAction* add_keyword = New(tr("Add &Keywords…"), {tr("K")}, Glyph::kTag);
  QAction* remove_keyword = New(tr("&Remove Keywords…"), {tr("Shift+K")});
  QAction* teach_keyword = New(tr("&Teach a Keyword…"), {tr("Ctrl+T")});
  QList<QAction*> stars = {New(tr("&No Stars"), {tr("0")}), New(tr("&1 Star"), {tr("1")}),
                           New(tr("&2 Stars"), {tr("2")}),  New(tr("&3 Stars"), {tr("3")}),
                           New(tr("&4 Stars"), {tr("4")}),  New(tr("&5 Stars"), {tr("5")})};
  QAction* write_sidecars = New(tr("&Write Changes to Sidecars"), {}, Glyph::kExport);
  QAction* automatic_sidecars = New(tr("Write Sidecars &Automatically"));
  QAction* short_sidecars = New(tr("Name New Sidecars as &Lightroom Does"));

  QAction* update = New(tr("Check for &Changes"), {tr("F5")});
  QAction* limit_to_folder = New(tr("&Limit Results to This Folder"));
  QAction* relocate_folder = New(tr("L&ocate Moved Folder…"));
  QAction* exclude_folder = New(tr("E&xclude Folder…"));
  QAction* remove_folder = New(tr("&Remove Folder…"));
  QAction* skipped_files = New(tr("&Skipped Files…"), {}, Glyph::kWarning);
  QAction* export_backup = New(tr("&Back Up Folders and Searches…"));
  QAction* import_backup = New(tr("Res&tore from a Backup…"));
  QAction* image_models = New(tr("Image &Models…"));

  QAction* help = New(tr("&How to Use Akin"), {tr("F1")});
  QAction* about = New(tr("&About Akin"));
};

}  // namespace akin::ui
