#pragma once

#include <string>
#include <vector>

#include "groundwork/core/progress.h"
#include "groundwork/image/image.h"
#include "groundwork/rays/traced_scene.h"

namespace groundwork {

enum class MarkerKind { kFloorHole, kInvisibleWall, kLeak, kBackFace };

struct Marker {
  MarkerKind kind = MarkerKind::kFloorHole;
  Vec3 position;
};

// Positions are in the scan's stored coordinates. Text outside ASCII is drawn as question marks.
struct PreviewContent {
  std::string title, figures;  // the two lines of the heading
  std::string verdict;         // beside them: green if `passed`, else red
  bool passed = true;
  std::vector<Vec3> standing_places;  // floor points about 10 cm apart; none for a scan of one object
  std::vector<Vec3> unsupported;      // the same, where the floor has no collision
  std::vector<Marker> markers;        // numbered from 1, in this order
  std::vector<Vec3> look_at;          // the first views face these; the others are chosen to show much
};

struct PreviewSettings {
  int views = 3;         // 1 to 8
  int view_width = 420;  // in pixels, 240 to 1600
};

// One sheet: for each view the splats, the collision and their difference, and beside them a floor plan.
// Throws kUsage for settings out of range.
Image render_preview(const TracedScene& scene, const PreviewContent& content, const PreviewSettings& settings = {},
                     const Progress& progress = {});

}  // namespace groundwork
