#pragma once

#include <optional>

#include "navigation/spans.h"

namespace groundwork::collide {

// What a span is to someone who walks the scan.
enum class Footing : std::uint8_t {
  kNone,
  kFringe,   // floor beside a standing place: along walls, under furniture
  kDistant,  // a standing place that was scanned only from afar
  kClose,    // a standing place in or near the scan's detail
};

// What makes a floor detailed and large is relative to the scan. The sectors of one scan share a standard.
struct FloorStandard {
  float splats_per_cell = 0;
  std::uint32_t detailed_cells = 0;  // of the largest floor
};

// The splats that tell where the scanner went.
struct Evidence {
  std::vector<Vec3> means;
  std::uint32_t stride = 1;  // how many splats each stands for
  std::optional<FloorStandard> standard = {};
  std::vector<Vec3> viewpoints = {};  // cameras, which stood in free space over a floor
  float ceiling_m = kInfinity;        // of a scene that is an interior
};

struct Floors {
  std::vector<Footing> footing;            // by span
  std::vector<std::uint8_t> other_ground;  // standable, wide and smooth, but not chosen: a lawn below a terrace
  float close_area_m2 = 0;
  FloorStandard standard = {};
  std::vector<std::uint8_t> splats = {};  // by span: how many of the evidence lie on it, up to 255

  bool stands(std::uint32_t span) const { return footing[span] >= Footing::kDistant; }
};

// Picks the floors that belong to the place: those where the scanner went, which small splats betray, and all that
// joins them. With `start`, only the floor there; the result has no area if there is none.
Floors choose_floors(const Spans& spans, const BitGrid& solid, const Evidence& evidence, std::optional<Vec3> start);

}  // namespace groundwork::collide
