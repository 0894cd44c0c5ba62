// A program that includes check.h, and not walk.h.
#include "groundwork/check/check.h"

void use_released_name(groundwork::CheckReport& report) {
  std::vector<groundwork::TroubleSpot>& spots = report.worst;
  spots.push_back({.kind = groundwork::TroubleKind::kLeak, .position = {}, .rays = 1, .area_m2 = 0});
  report = {report.triangles,   report.sightlines,
            report.offset_cm,   report.within_5cm,
            report.phantom,     report.leak,
            report.backfaces,   report.floor_cm,
            report.floor_holes, report.largest_hole_m2,
            report.shift_cm,    report.shift,
            report.defects,     spots,
            report.unsupported};
}
