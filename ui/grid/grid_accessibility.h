#pragma once

namespace akin::ui {

class PictureGrid;

// Has Qt present each PictureGrid to screen readers as a list, with a named item for each tile.
void InstallGridAccessibility();

// Tells screen readers of the tile that the keyboard is on, and of its state.
void AnnounceCurrentTile(PictureGrid& grid);

}  // namespace akin::ui
