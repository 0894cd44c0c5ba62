#include "sdf_output.h"

#include "groundwork/build/ownership.h"
#include "groundwork/collide/level_set.h"
#include "groundwork/jobs/steps.h"

namespace groundwork::jobs {

void validate_sdf(const GenerateCollision& request) {
  const Path& path = request.sdf_path;
  if (path.empty()) {
    if (request.sdf_voxel_m) throw misuse("`sdf_voxel_m` needs `sdf_path`");
    return;
  }
  if (extension_of(path) != ".vdb") throw misuse("`sdf_path` writes a .vdb file", path);
  if (request.sdf_voxel_m && !(*request.sdf_voxel_m > 0 && *request.sdf_voxel_m <= 100))
    throw misuse("`sdf_voxel_m` must be over 0, and at most 100");
  const Path& field = request.settings.field_path;
  if (!field.empty() && absolute(field).lexically_normal() == absolute(path).lexically_normal())
    throw misuse("`sdf_path` and `field_path` need a file each", path);
}

void write_sdf(const GenerateCollision& request, const Generated& collision, Json& report, Log& log) {
  const double unit_m = collision.frame.metres_per_unit;
  const Mesh mesh = transformed(collision.mesh, to_z_up_metres({{0, 0, 1}, unit_m}));
  const float finest_m = collide::finest_level_set_voxel_m(mesh);
  const auto usual_m = static_cast<float>(collision.voxel_m * unit_m / collision.working_metres_per_unit);
  const float voxel_m = request.sdf_voxel_m.value_or(std::max(usual_m, finest_m));
  if (voxel_m < finest_m) {
    throw misuse("this level set would take too much memory; give `sdf_voxel_m` at least " +
                     to_text(rounded(finest_m + 1e-4, 1e4)),
                 request.sdf_path);
  }
  report_progress(log.progress(), "level set", 1);
  collide::write_level_set(request.sdf_path, mesh, voxel_m);
  build::vouch_for(request.sdf_path);
  report["sdf_hash"] = Hasher().add_file(request.sdf_path).hex();
  report["sdf_voxel_m"] = rounded(voxel_m, 1e6);
}

}  // namespace groundwork::jobs
