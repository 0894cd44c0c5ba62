// The earlier name of geometry/vectors.h.
#pragma once

#include "groundwork/geometry/vectors.h"
