#pragma once

#include "groundwork/core/progress.h"
#include "groundwork/image/image.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/lod/targets.h"
#include "groundwork/splat/splats.h"

namespace groundwork {

struct SplatChain {
  std::vector<Splats> levels;
  std::vector<double> errors;  // the size of the detail that each loses: nine in ten input splats moved no further
};

// Merges neighbouring Gaussians, keeping their moments, cover and colour, harmonics included. A ratio or count is met
// exactly, and one at or above the input's count gives the input. Throws kUsage for bad targets or no splats.
SplatChain build_splat_chain(const Splats& input, const LodTargets& targets = {}, const Progress& progress = {});

// Each level's PSNR against the first, in dB, of the base colour along rays from in and around the bulk of the splats.
// It is 100 at most, which stands for no difference. No level may be empty.
std::vector<double> measure_psnr(const std::vector<Splats>& levels, const Progress& progress = {});
// The same against `input`, of which a level with as many splats is taken for a copy.
std::vector<double> measure_psnr(const Splats& input, const std::vector<Splats>& levels, const Progress& progress = {});

// As drawn_bounds, without strays that lie or reach many times further out than the bulk of the splats is wide.
Box bounds_without_strays(const Splats& splats);

// Draws the levels side by side: whole, close up, and at the size at which each takes over. `manifest` has their
// figures and distances.
Image preview_splat_chain(const std::vector<Splats>& levels, const LodManifest& manifest, int view_pixels = 400);

}  // namespace groundwork
