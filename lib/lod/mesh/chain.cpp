#include <tbb/task_arena.h>
#include <tbb/task_group.h>

#include <mutex>
#include <utility>

#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "groundwork/lod/mesh_chain.h"
#include "mesh/facades.h"
#include "mesh/foliage.h"
#include "mesh/measure.h"
#include "mesh/source.h"

namespace groundwork {
namespace {
using namespace lod;

constexpr std::size_t kFewestWallTriangles = 12;  // a box
// Rows of whole windows look better than scars that differ from the original by just as much.
constexpr double kDecalAllowance = 1.35;

struct BlankWalls {
  Reduced reduced;
  std::vector<std::size_t> decals;
};

// A level whose collapses are done.
struct Draft {
  Reduced reduced;
  std::optional<BlankWalls> blank;  // what takes its place, if that looks better
  std::size_t for_cards = 0;        // the most triangles for leaf cards
};

class ChainBuilder {
 public:
  ChainBuilder(const Model& model, const MeshChainSettings& settings, const Progress& progress)
      : model_(model),
        settings_(settings),
        progress_(progress),
        input_{model.geometry(), model.drawn_triangles(model.geometry()), {}},
        paints_(model.base_colours()),
        foliage_(model, paints_),
        whole_(model, model.geometry(), paints_, foliage_.triangles(), settings.lock_border) {
    if (settings.lock_border) return;  // filling an opening may change a border
    facades_.emplace(model.geometry(), paints_, whole_.surface(), whole_.look());
    if (facades_->matter())
      blank_.emplace(model, blank_geometry_ = facades_->blank(), paints_, foliage_.triangles(), false);
  }

  // A level is finished and measured while the next is being decimated.
  std::vector<MeshLevel> for_budgets(const std::vector<std::size_t>& budgets) {
    std::vector<MeshLevel> levels(budgets.size());
    tbb::task_group finishing;
    if (budgets.back() < input_.triangles) finishing.run([this] { gauge(); });
    try {
      for (std::size_t i = 0; i < budgets.size(); ++i) {
        report_progress(progress_, "level " + std::to_string(i), static_cast<float>(i) / budgets.size());
        if (budgets[i] >= input_.triangles) {
          levels[i] = input_;
          continue;
        }
        Draft draft = reduce_to(budgets[i]);
        if (draft.reduced.drawn > budgets[i] && !settings_.may_exceed) refuse(i, budgets[i], draft.reduced.drawn);
        finishing.run([this, &level = levels[i], draft = std::move(draft)] { level = finish(draft); });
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
    for (std::size_t budget = input_.triangles * 85 / 100, before = SIZE_MAX; budget > 0; budget = budget * 85 / 100) {
      report_progress(progress_, "search", 1 - std::log(1.f + budget) / std::log(1.f + input_.triangles));
      const Draft draft = reduce_to(budget);
      const std::size_t drawn = draft.reduced.drawn + draft.for_cards;
      if (std::exchange(before, drawn) == drawn) continue;
      const MeshLevel level = finish(draft);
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

  // Leaf cards keep their share of the triangles.
  Draft reduce_to(std::size_t budget) {
    Draft draft{whole_.reduced_to(budget - budget * foliage_.drawn() / input_.triangles), {}, 0};
    draft.for_cards = std::min(budget - std::min(budget, draft.reduced.drawn), foliage_.drawn());
    if (blank_ && facades_) draft.blank = with_decals(*blank_, facades_->decals(), budget - draft.for_cards);
    return draft;
  }

  // Decals get up to two fifths of the triangles, and fewer if the walls would then give way.
  static std::optional<BlankWalls> with_decals(Source& blank, const Decals& decals, std::size_t budget) {
    for (std::size_t most = std::min(budget * 2 / 5, budget - std::min(budget, kFewestWallTriangles));;) {
      const std::vector<std::size_t> chosen = decals.best(most);
      const std::size_t rest = budget - decals.drawn(chosen);
      BlankWalls walls{blank.reduced_to(rest), chosen};
      if (walls.reduced.drawn <= rest && decals.are_backed(chosen, walls.reduced.mesh())) return walls;
      if (chosen.empty()) return std::nullopt;
      most = decals.drawn(chosen) * 2 / 3;
    }
  }

  MeshLevel finish(Draft draft) {
    MeshLevel level{whole_.dressed(draft.reduced), 0, {}};
    if (draft.blank && blank_ && facades_) {
      Geometry other = blank_->dressed(draft.blank->reduced);
      facades_->decals().add_to(other, draft.blank->decals, draft.blank->reduced.mesh());
      const double allowance = draft.blank->decals.empty() ? 1 : kDecalAllowance;
      const auto [of_whole, of_blank] = gauge().picture_differences(level.geometry, other);
      if (of_blank < allowance * of_whole) level.geometry = std::move(other);
    }
    foliage_.add_to(level.geometry, draft.for_cards);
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
  Source whole_;
  std::optional<Facades> facades_;
  Geometry blank_geometry_;
  std::optional<Source> blank_;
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
