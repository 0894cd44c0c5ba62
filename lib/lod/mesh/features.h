#pragma once

#include "mesh/samples.h"
#include "mesh/surface.h"

namespace groundwork::lod {

// Fills in what decides the cost of a collapse besides the shape: normals, texture coordinates, colours, skins and
// morph targets, where the model has them, and how much of each face can be seen. `samples` lie on its faces.
void add_features(const Model& model, const Geometry& geometry, const Paints& paints, const LookTracer& look,
                  std::span<const Sample> samples, Surface& surface);

}  // namespace groundwork::lod
