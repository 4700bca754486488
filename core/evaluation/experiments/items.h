#pragma once

#include <vector>

#include "core/evaluation/testbed.h"

namespace akin {

// Where each of the testbed's items lies in the table of signatures.
std::vector<TableRow> RowsOfItems(const Testbed& testbed);

// All items in the table's order, which is random and does not depend on names or classes.
std::vector<std::size_t> ShuffledItems(const Testbed& testbed);

}  // namespace akin
