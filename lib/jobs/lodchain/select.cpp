#include "groundwork/jobs/lodchain.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {

Report run(const SelectLod& request, const Context& context) {
  return run_job(context, [&](Log&) {
    const LodManifest manifest = read_manifest(request.manifest);
    const std::size_t level = select_level(manifest, request.distance, request.settings);
    const bool culled = level == manifest.levels.size();
    return Result{{{"level", culled ? Json() : Json(level)}, {"culled", culled}},
                  culled ? "culled" : std::to_string(level)};
  });
}

}  // namespace groundwork::jobs
