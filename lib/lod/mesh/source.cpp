#include "mesh/source.h"

#include "mesh/dress.h"
#include "mesh/features.h"
#include "mesh/refit.h"

namespace groundwork::lod {
namespace {

std::vector<Sample> samples_on(const Surface& surface) {
  constexpr std::size_t kPerFace = 4, kFewest = 8000, kUsual = 30'000;
  const std::size_t faces = surface.faces.size();
  return sample_surface({surface.points, mapped(surface.faces, &Face::points)},
                        std::max(faces, std::clamp(kPerFace * faces, kFewest, kUsual)), true);
}

}  // namespace

Source::Source(const Model& model, const Geometry& geometry, const Paints& paints, const LeftOut& left_out,
               bool lock_border)
    : geometry_(geometry),
      paints_(paints),
      lock_border_(lock_border),
      surface_(weld(model, geometry, left_out)),
      look_(geometry, surface_.instances(), paints, {}),
      fitter_(geometry, paints, surface_, look_),
      samples_(samples_on(surface_)) {
  add_features(model, geometry, paints, look_, samples_, surface_);
}

Reduced Source::reduced_to(std::size_t drawn) {
  if (!decimator_ || drawn > last_budget_) decimator_.emplace(surface_, samples_, lock_border_);
  decimator_->reduce_to(last_budget_ = drawn);
  return decimator_->reduced();
}

Geometry Source::dressed(Reduced& reduced) const {
  refit(surface_, samples_, reduced);
  return dress(geometry_, paints_, surface_, reduced, fitter_);
}

}  // namespace groundwork::lod
