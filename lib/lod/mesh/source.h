#pragma once

#include "mesh/look_fit.h"

namespace groundwork::lod {

// A geometry, made ready to be decimated.
class Source {
 public:
  // `geometry` stands in for the model's own. It and `paints` must outlive this.
  Source(const Model& model, const Geometry& geometry, const Paints& paints, const LeftOut& left_out, bool lock_border);
  Source(const Source&) = delete;
  Source& operator=(const Source&) = delete;

  const Surface& surface() const { return surface_; }
  const LookTracer& look() const { return look_; }

  // Collapses go on from the last call's, unless the budget has risen.
  Reduced reduced_to(std::size_t drawn);
  // Fits the points and their attributes. Any thread may call it.
  Geometry dressed(Reduced& reduced) const;

 private:
  const Geometry& geometry_;
  const Paints& paints_;
  bool lock_border_;
  Surface surface_;
  LookTracer look_;
  LookFitter fitter_;
  std::vector<Sample> samples_;
  std::optional<Decimator> decimator_;
  std::size_t last_budget_ = 0;
};

}  // namespace groundwork::lod
