// Whether a pose is more than chance. Floors, walls and edges can be laid on each other in any two scans, but they can
// slide. So each patch of one cloud is slid the way that its shape holds least: in the true pose it fits best where it
// is, and in any other it fits no better there. How noisy the scans are hardly matters to this test.
#pragma once

#include "cloud.h"

namespace groundwork::align {

// Near 0 or below by chance, and near 1 if every patch fits best in place. It is lowered by its standard error.
float measure_lock(const Cloud& moving, const Cloud& fixed, const Transform& pose);

}  // namespace groundwork::align
