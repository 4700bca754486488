#pragma once

#include "ui/state/duplicate_review.h"

class QWidget;

namespace akin::ui {

// Lists the ticked files, each beside the one that is kept, and moves them if the user agrees.
void AskToTrash(QWidget* window, DuplicateReview& review);

}  // namespace akin::ui
