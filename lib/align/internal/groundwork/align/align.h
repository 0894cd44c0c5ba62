// Registration: the rotation, translation and scale that lay one surface on another. docs/align.md has the method.
#pragma once

#include "groundwork/align/surface.h"
#include "groundwork/core/progress.h"

namespace groundwork::align {

// One place, in the coordinates of both surfaces.
struct PointPair {
  Vec3 moving, fixed;
};

struct Settings {
  bool finds_scale = false;
  std::vector<PointPair> pairs = {};  // none, or at least three; they take the place of the search
};

enum class Verdict {
  kSure,
  kAmbiguous,  // another pose fits about as well
  kWeak,       // too little agrees to rule out chance, or to confirm the pairs
  kOtherSize,  // no scale was looked for, but one would fit clearly better
  kUnrelated,  // nothing fits, and the pose means nothing
};

// How well two surfaces agree in one pose. All but the length are at most 1.
struct Fit {
  float overlap = 0;                  // the share of the moving surface that lies on the fixed one
  float fixed_overlap = 0;            // and the reverse
  float agreement = 0;                // of the detail that comes near the other surface, the share that lies on it
  float shared_detail = 0;            // of all detail on the surface that has less, the share that lies on the other
  std::optional<float> texture = {};  // the correlation of light and dark, if both have colours; may be negative
  float lock = 0;                     // how much better patches fit in place than when they slide; 0 by chance
  float rms = 0;                      // across the surfaces where they overlap, in the fixed one's unit
};

struct Alignment {
  Transform pose;  // from the moving surface's coordinates to the fixed one's
  Verdict verdict = Verdict::kUnrelated;
  Fit fit;
  std::optional<Transform> rival = {};  // for kAmbiguous
  float pairs_rms = 0;                  // in the fixed surface's unit
};

// Needs no first guess, never calls given pairs unrelated, and gives the same result on any number of threads. Throws
// kUsage for pairs that fix no pose, and kResource if Open3D can't be loaded.
Alignment align(const Surface& moving, const Surface& fixed, const Settings& settings = {},
                const Progress& progress = {});

// Of a map that turns, moves and scales evenly.
double turn_degrees(const Transform& pose);

}  // namespace groundwork::align
