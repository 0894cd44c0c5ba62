#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <mutex>
#include <utility>

#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "groundwork/lod/mesh_chain.h"
#include "mesh/dress.h"
#include "mesh/features.h"
#include "mesh/foliage.h"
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
        paints_(model.base_colours()),
        foliage_(model, paints_),
        surface_(weld(model, foliage_.triangles())),
        look_(model.geometry(), surface_.instances(), paints_, {}),
        fitter_(model.geometry(), paints_, surface_, look_),
        samples_(sample_surface({surface_.points, mapped(surface_.faces, &Face::points)},
                                std::max<std::size_t>(surface_.faces.size(), 30000), true)) {
    add_features(model, paints_, look_, samples_, surface_);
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
        const std::size_t for_cards = reduce(*decimator, budgets[i]);
        if (decimator->drawn() > budgets[i] && !settings_.may_exceed) refuse(i, budgets[i], decimator->drawn());
        finishing.run([this, &level = levels[i], reduced = decimator->reduced(), for_cards] {
          level = finish(reduced, for_cards);
        });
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
    for (std::size_t budget = input_.triangles * 85 / 100, before = SIZE_MAX; budget > 0; budget = budget * 85 / 100) {
      report_progress(progress_, "search", 1 - std::log(1.f + budget) / std::log(1.f + input_.triangles));
      const std::size_t for_cards = reduce(decimator, budget);
      if (std::exchange(before, decimator.drawn() + for_cards) == decimator.drawn() + for_cards) continue;
      const MeshLevel level = finish(decimator.reduced(), for_cards);
      for (std::size_t i = 0; i < errors.size(); ++i) {
        if (level.triangles > 0 && level.error.seen() <= errors[i] && errors[i] > 0) levels[i] = level;
      }
      // The error does not rise steadily, but it never halves.
      if (level.error.seen() > 2 * errors.back()) break;
    }
    return levels;
  }

 private:
  const ErrorGauge& gauge() {
    std::call_once(gauge_made_, [this] { tbb::this_task_arena::isolate([this] { gauge_.emplace(model_, paints_); }); });
    return *gauge_;
  }

  // Leaf cards keep their share of the triangles. Returns what is left for them.
  std::size_t reduce(Decimator& decimator, std::size_t budget) const {
    decimator.reduce_to(budget - budget * foliage_.drawn() / input_.triangles);
    return std::min(budget - std::min(budget, decimator.drawn()), foliage_.drawn());
  }

  MeshLevel finish(Reduced reduced, std::size_t for_cards) {
    refit(surface_, samples_, reduced);
    MeshLevel level{dress(model_.geometry(), paints_, surface_, reduced, fitter_), 0, {}};
    foliage_.add_to(level.geometry, for_cards);
    level.triangles = model_.drawn_triangles(level.geometry);
    level.error = gauge().of(level.geometry);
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
  Paints paints_;
  Foliage foliage_;
  Surface surface_;
  LookTracer look_;
  LookFitter fitter_;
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

std::vector<SurfaceError> measure_levels(const Model& model, const std::vector<Model>& levels) {
  const Paints paints = model.base_colours();
  const ErrorGauge gauge(model, paints);
  return mapped(levels, [&](const Model& level) { return gauge.of(level); });
}

}  // namespace groundwork
