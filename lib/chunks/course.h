#pragma once

#include "groundwork/chunks/lci.h"

namespace groundwork::chunks {

// Where the camera is and where it is heading, on the ground plan.
class Course {
 public:
  Course() = default;
  Course(Vec3 position, Vec3 lead) : from_{position.x, position.y, 0}, lead_{lead.x, lead.y, 0} {}

  float distance_from_camera(const ChunkGrid& grid, GridCell cell) const;
  // From the nearest point of the way ahead.
  float distance_from_way(const ChunkGrid& grid, GridCell cell) const;
  // The cells with a chunk within `radius_m` of the way, in order.
  std::vector<GridCell> cells_within(const LciFile& file, float radius_m) const;

  float camera_shift_from(const Course& other) const { return length(from_ - other.from_); }
  // The most that any point of the way has moved.
  float shift_from(const Course& other) const {
    return std::max(camera_shift_from(other), length(from_ + lead_ - other.from_ - other.lead_));
  }

 private:
  Vec3 from_, lead_;
};

}  // namespace groundwork::chunks
