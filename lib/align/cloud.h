#pragma once

#include "groundwork/align/surface.h"
#include "neighbour_grid.h"

namespace groundwork::align {

// What the points in one voxel say of the surface there.
struct Surfel {
  Vec3 normal;         // of either sign
  float flatness = 0;  // 1 on a sheet, 0 in a heap
  float weight = 0;    // how full the voxel is: 1 for a usual one, and at most 2
  float doubt = 0;     // 1 over the count of its points; 0 for those of a mesh, which have no noise
  Vec3 front;          // the mean of its points' fronts
  Vec3 colour;
  float shade = 0;  // how much brighter it is than its neighbours, which a change of exposure leaves alone
  Vec3 gradient;    // of the brightness along the surface, per voxel
};

// A surface at one resolution.
struct Cloud {
  float voxel = 0;
  bool has_colours = false;
  std::vector<Vec3> positions;
  std::vector<Surfel> surfels;
  NeighbourGrid grid;  // reaches kNeighbourVoxels

  std::size_t size() const { return positions.size(); }
};

// Voxels that hold less than `sparsest` times the usual number of points are left out, as haze.
Cloud cloud_of(const Points& points, float voxel, float sparsest);

// The usual distance between any two of the points.
float width_of(const Points& points);

// For each point, a weight that makes dense parts count no more than usual ones, and leaves strays light.
std::vector<float> evening_weights(const Points& points);

// The size at which the bulk of the points fills about `count` voxels.
float voxel_for(const Points& points, std::size_t count);

}  // namespace groundwork::align
