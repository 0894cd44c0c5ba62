#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <mutex>

#include "groundwork/core/text.h"
#include "groundwork/lod/mesh_chain.h"
#include "mesh/dress.h"
#include "mesh/measure.h"
#include "mesh/refit.h"

namespace groundwork {
namespace {
using namespace lod;

class ChainBuilder {
 public:
  ChainBuilder(const Model& model, const MeshChainSettings& settings, const Progress& progress)
      : model_(model),
        settings_(settings),
        progress_(progress),
        input_{model.geometry(), model.drawn_triangles(model.geometry()), {}},
        surface_(weld(model)) {
    add_features(model, surface_);
    Mesh mesh{surface_.points, {}};
    for (const Face& face : surface_.faces) mesh.triangles.push_back(face.points());
    samples_ = sample_surface(mesh, std::max<std::size_t>(mesh.triangles.size(), 30000), true);
  }

  // A level is finished and measured while the next is being decimated.
  std::vector<MeshLevel> for_budgets(const std::vector<std::size_t>& budgets) {
    std::vector<MeshLevel> levels(budgets.size());
    tbb::task_group finishing;
    if (budgets.back() < input_.triangles) finishing.run([this] { gauge(); });
    try {
      std::optional<Decimator> decimator;
      for (std::size_t i = 0; i < budgets.size(); ++i) {
        report_progress(progress_, "level " + std::to_string(i), static_cast<float>(i) / budgets.size());
        if (budgets[i] >= input_.triangles) {
          levels[i] = input_;
          continue;
        }
        if (!decimator) decimator.emplace(surface_, samples_, settings_.lock_border);
        decimator->reduce_to(budgets[i]);
        if (decimator->drawn() > budgets[i]) refuse(i, budgets[i], decimator->drawn());
        finishing.run([this, &level = levels[i], reduced = decimator->reduced()] { level = finish(reduced); });
      }
    } catch (...) {
      finishing.wait();
      throw;
    }
    finishing.wait();
    return levels;
  }

  // Takes 15 % off at a time, and keeps for each level the last that measured within its error.
  std::vector<MeshLevel> for_errors(const std::vector<double>& errors) {
    std::vector<MeshLevel> levels(errors.size(), input_);
    Decimator decimator(surface_, samples_, settings_.lock_border);
    for (std::size_t before = input_.triangles + 1; decimator.drawn() < before;) {
      before = decimator.drawn();
      report_progress(progress_, "search", 1 - std::log(1.f + before) / std::log(1.f + input_.triangles));
      decimator.reduce_to(before * 85 / 100);
      const MeshLevel level = finish(decimator.reduced());
      for (std::size_t i = 0; i < errors.size(); ++i) {
        if (level.error.max <= errors[i] && errors[i] > 0) levels[i] = level;
      }
      // The error does not rise steadily, but it never halves.
      if (level.error.max > 2 * errors.back()) break;
    }
    return levels;
  }

 private:
  const ErrorGauge& gauge() {
    std::call_once(gauge_made_, [this] {
      tbb::this_task_arena::isolate([this] { gauge_.emplace(model_.posed(model_.geometry())); });
    });
    return *gauge_;
  }

  MeshLevel finish(Reduced reduced) {
    refit(surface_, samples_, reduced);
    MeshLevel level{dress(model_.geometry(), surface_, reduced), 0, {}};
    level.triangles = model_.drawn_triangles(level.geometry);
    level.error = gauge().of(model_.posed(level.geometry));
    return level;
  }

  [[noreturn]] void refuse(std::size_t level, std::size_t budget, std::size_t reached) const {
    const std::string why =
        settings_.lock_border ? "its locked borders keep " : "its last part, with all its instances, takes ";
    throw Error(ErrorKind::kCheckFailed,
                "level " + std::to_string(level) + " can't go down to " + with_commas(budget) + " triangles: " + why +
                    with_commas(reached),
                model_.files().front());
  }

  const Model& model_;
  const MeshChainSettings& settings_;
  const Progress& progress_;
  MeshLevel input_;
  Surface surface_;
  std::vector<Sample> samples_;
  std::once_flag gauge_made_;
  std::optional<ErrorGauge> gauge_;
};

}  // namespace

std::vector<MeshLevel> build_mesh_chain(const Model& model, const MeshChainSettings& settings,
                                        const Progress& progress) {
  const LodTargets& targets = settings.targets;
  validate(targets);
  ChainBuilder builder(model, settings, progress);
  return targets.kind == LodTargets::kErrors
             ? builder.for_errors(targets.values)
             : builder.for_budgets(budgets_for(targets, model.drawn_triangles(model.geometry())));
}

}  // namespace groundwork
