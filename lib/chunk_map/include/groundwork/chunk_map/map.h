#pragma once

#include "groundwork/chunks/lci.h"
#include "groundwork/image/image.h"

namespace groundwork {

// The chunks from above, with +Y at the top and about 1,024 pixels on the longer side. The surfaces that face up are
// shaded, and each cell is tinted by its triangles: blue for none, through yellow, to red for the most.
Image draw_chunk_map(const LciFile& file);

}  // namespace groundwork
