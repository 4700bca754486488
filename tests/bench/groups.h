#pragma once

#include "tests/bench/workshop.h"

// Each prints some rows of the table.
namespace akin::bench {

void MeasureIndexing(Workshop& workshop);
void MeasureCameraPhotos(Workshop& workshop);
void MeasureLargeIndexing(Workshop& workshop);
void MeasureUpdates(Workshop& workshop);
void MeasureSmallSearches(Workshop& workshop);
void MeasureLargeSearches(Workshop& workshop);
void MeasureHugeSearches(Workshop& workshop);
void MeasureCommands(Workshop& workshop);
void MeasurePanel(Workshop& workshop);
void MeasureParts(Workshop& workshop);
void MeasureGrowth(Workshop& workshop);
void MeasureCopies(Workshop& workshop);
void MeasureManyDuplicates(Workshop& workshop);
void MeasureModels(Workshop& workshop);
void MeasureModelSearches(Workshop& workshop);
void MeasureHugeModelSearches(Workshop& workshop);

}  // namespace akin::bench
