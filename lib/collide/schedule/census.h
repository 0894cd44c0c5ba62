// Counts of the splats in the cubes of a coarse grid. A sample of a district is too thin to tell where its detail is.
#pragma once

#include "analyse/splat_filter.h"
#include "groundwork/collide/generate.h"
#include "schedule/ground_plan.h"
#include "schedule/splat_store.h"

namespace groundwork::collide {

// The upright box around the places where small splats crowd. A sky dome has many splats too, but they are large and
// far apart.
Box find_detail(const SplatStore& store, const SplatFilter& filter);

struct Census {
  std::vector<Square> squares;  // of the upright scene, each with the bytes that its survey takes
  Box reach;                    // of all the splats that count
  LeftOut left_out;
};

// Throws kBadInput if no splat counts.
Census take_census(const SplatStore& store, const SplatFilter& filter, float square_m);

// The survey's cells for ground that covers that many squares of the finest lattice.
float cell_m_for(std::size_t squares, const Lattice& finest, float splat_scale_m, const Agent& agent);

}  // namespace groundwork::collide
