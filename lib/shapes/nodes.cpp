#include <map>

#include "groundwork/core/error.h"
#include "groundwork/model/placing.h"
#include "subject.h"

namespace groundwork {

FittedShapes fit_nodes(const Model& model, double metres_per_unit, const ShapeSettings& settings,
                       const Progress& progress) {
  shapes::validate(settings);
  const std::vector<std::string> names = model.instance_names();
  const auto unit_m = static_cast<float>(metres_per_unit);
  std::map<std::string, Mesh> meshes;
  for (std::size_t i = 0; i < names.size(); ++i) {
    const Mesh mesh = posed(model.geometry(), {model.instances()[i]});
    if (surface_area(mesh) > 0)
      append(meshes[names[i]], transformed(mesh, make_transform({}, {}, Vec3{1, 1, 1} * unit_m)));
  }
  if (meshes.empty()) return fit_prop({}, settings);  // for its error
  if (settings.max_shapes.value_or(meshes.size()) < meshes.size())
    throw Error(ErrorKind::kUsage,
                "the model draws " + std::to_string(meshes.size()) + " nodes, so it needs at least that many shapes");
  FittedShapes all;
  double area_m2 = 0;
  std::size_t done = 0;
  for (const auto& [name, mesh] : meshes) {
    report_progress(progress, name, static_cast<float>(done) / static_cast<float>(meshes.size()));
    ShapeSettings own = settings;
    if (own.max_shapes) own.max_shapes = (*own.max_shapes - all.shapes.size()) / (meshes.size() - done);
    ++done;
    const FittedShapes fitted = fit_prop(mesh, own);
    for (const Shape& shape : fitted.shapes) all.shapes.push_back({shape.geometry, name});
    const double own_m2 = surface_area(mesh);
    area_m2 += own_m2;
    all.mean_error_m += (fitted.mean_error_m - all.mean_error_m) * static_cast<float>(own_m2 / area_m2);
    all.worst_error_m = std::max(all.worst_error_m, fitted.worst_error_m);
    all.tolerance_m = std::max(all.tolerance_m, fitted.tolerance_m);
  }
  return all;
}

}  // namespace groundwork
