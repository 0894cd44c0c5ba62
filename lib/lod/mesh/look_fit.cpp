#include "mesh/look_fit.h"

#include <tbb/parallel_for.h>

#include <map>

#include "groundwork/core/lists.h"
#include "groundwork/model/placing.h"
#include "mesh/corner_fit.h"

namespace groundwork::lod {
namespace {

constexpr std::uint32_t kNoChart = ~0u;
constexpr std::size_t kRays = 12'000, kFewestRaysPerFace = 4;
// Rays start this far before a face, as a share of its longest edge, and at most that share of the model.
constexpr float kCageEdges = 0.15f, kDeepestCage = 0.05f;
// Corners that want normals this far apart get a hard edge, as where a bevel has gone.
constexpr float kCosSmooth = 0.8f;
// Misses under these count by their square, and larger ones only by their size, so that a lost detail pulls little.
constexpr float kSmallTurn = 0.03f, kSmallTint = 0.02f, kSmallSlide = 1e-3f;
// A face moves to another island of the texture only if that takes this much off its error.
constexpr float kRechartShare = 0.8f, kRechartContrast = 0.01f;
constexpr std::size_t kMostChartsTried = 4;

struct Probe {
  Vec3 weights;  // on the level's face
  float area = 0;
  std::optional<Sight> sight;
};

Vec3 clamped(Vec3 value, const Box& box) { return min(max(value, box.min), box.max); }

}  // namespace

class LookFitter::Level {
 public:
  Level(const LookFitter& fitter, const Reduced& reduced, CornerLooks& looks)
      : of_(fitter), faces_(reduced.faces), points_(reduced.points), looks_(looks) {
    cast_rays(reduced.mesh());
  }

  void fit_normals() {
    const Surface& surface = of_.surface_;
    std::vector<Vec3> normals = looks_.normals;
    for (std::size_t c = 0; c < normals.size(); ++c)
      normals[c] = placed_normal(surface.to_surface[faces_[c / 3].primitive], normals[c]);
    const CornerFit fit(faces_.size(), kSmallTurn, true, [&](std::size_t f, const CornerFit::Add& add) {
      if (of_.attributes_[faces_[f].primitive].normals == nullptr) return;
      for (const Probe& probe : probes_of(f)) {
        if (probe.sight) add({probe.weights, probe.sight->normal, probe.area});
      }
    });
    // First each corner by itself, which shows where they disagree.
    std::vector<Vec3> own = normals;
    fit.solve(indices_below(own.size()), own);
    fit.solve(smoothing_groups(own, normals), normals);

    const std::vector<Transform> to_stored =
        mapped(surface.to_surface, [](const Transform& map) { return map.determinant() != 0 ? map.inverse() : map; });
    for (std::size_t c = 0; c < normals.size(); ++c)
      looks_.normals[c] = placed_normal(to_stored[faces_[c / 3].primitive], normals[c]);
  }

  void fit_tints() {
    const CornerFit fit(faces_.size(), kSmallTint, false, [&](std::size_t f, const CornerFit::Add& add) {
      if (of_.attributes_[faces_[f].primitive].tints == nullptr) return;
      for (const Probe& probe : probes_of(f)) {
        if (probe.sight && probe.sight->primitive == faces_[f].primitive)
          add({probe.weights, probe.sight->tint, probe.area});
      }
    });
    fit.solve(wedges(), looks_.tints);
  }

  void fit_uvs() {
    const CornerFit fit(faces_.size(), kSmallSlide, false, [&](std::size_t f, const CornerFit::Add& add) {
      if (of_.attributes_[faces_[f].primitive].uvs == nullptr) return;
      const Vec3* uvs = &looks_.uvs[3 * f];
      // An island that wraps around meets its own other end.
      const float farthest =
          0.5f * std::max({length(uvs[1] - uvs[0]), length(uvs[2] - uvs[1]), length(uvs[0] - uvs[2])});
      for (const Probe& probe : probes_of(f)) {
        if (chart_of(probe) == chart_of(faces_[f]) && length(probe.sight->uv - blend(uvs, probe.weights)) <= farthest)
          add({probe.weights, probe.sight->uv, probe.area});
      }
    });
    fit.solve(wedges(), looks_.uvs);
    tbb::parallel_for(std::size_t{0}, faces_.size(), [&](std::size_t f) {
      if (of_.attributes_[faces_[f].primitive].uvs == nullptr) return;
      // Beyond its island lie other colours, as in a palette.
      for (Vec3& uv : std::span(looks_.uvs).subspan(3 * f, 3)) uv = clamped(uv, of_.chart_boxes_[chart_of(faces_[f])]);
      rechart(f);
    });
  }

 private:
  std::span<const Probe> probes_of(std::size_t f) const {
    return {probes_.data() + firsts_[f], probes_.data() + firsts_[f + 1]};
  }
  std::uint32_t chart_of(const Face& face) const { return of_.charts_[face.primitive][face.triangle]; }
  std::uint32_t chart_of(const Probe& probe) const {
    return probe.sight ? of_.charts_[probe.sight->primitive][probe.sight->triangle] : kNoChart;
  }

  std::vector<std::uint32_t> wedges() const {
    std::vector<std::uint32_t> wedges;
    for (const Face& face : faces_)
      wedges.insert(wedges.end(), face.corners[kWedge].begin(), face.corners[kWedge].end());
    return wedges;
  }

  void cast_rays(const Mesh& mesh) {
    const MeshTracer level(mesh);
    const double area_each = surface_area(mesh) / kRays + 1e-30;
    firsts_ = {0};
    for (const Triangle& triangle : mesh.triangles) {
      const auto due = static_cast<std::size_t>(length(area_normal(mesh, triangle)) / 2 / area_each);
      firsts_.push_back(firsts_.back() + std::max(due, kFewestRaysPerFace));
    }
    probes_.resize(firsts_.back());
    tbb::parallel_for(std::size_t{0}, faces_.size(), [&](std::size_t f) {
      const auto [a, b, c] = faces_[f].points();
      const std::array corners{points_[a], points_[b], points_[c]};
      const Vec3 doubled = of_.surface_.normal_of(faces_[f], points_), normal = normalized(doubled);
      const float longest =
          std::max({length(corners[1] - corners[0]), length(corners[2] - corners[1]), length(corners[0] - corners[2])});
      const float cage = std::min(kCageEdges * longest, kDeepestCage);
      const std::size_t count = firsts_[f + 1] - firsts_[f];
      for (std::size_t i = 0; i < count; ++i) {
        Probe& probe =
            probes_[firsts_[f] + i] = {spread_weights(i, count), length(doubled) / 2 / static_cast<float>(count), {}};
        const Vec3 point = blend(corners.data(), probe.weights);
        // What the level still has in front of this face is not this face's to show.
        const float room = 0.5f * level.first_hit({point + normal * 1e-5f, normal, 2 * cage}).depth,
                    out = std::min(cage, room);
        probe.sight = of_.original_.look({point + normal * out, -normal, out + cage});
      }
    });
  }

  // By corner. They start at the mean of what their corners want.
  std::vector<std::uint32_t> smoothing_groups(const std::vector<Vec3>& own, std::vector<Vec3>& normals) const {
    const Groups by_shade(of_.surface_.counts[kShade], [&](const auto& add) {
      for (std::uint32_t c = 0; c < own.size(); ++c) add(faces_[c / 3].corners[kShade][c % 3], c);
    });
    std::vector<std::uint32_t> groups(own.size()), leaders;
    std::vector<Vec3> sums(own.size());
    const auto area_at = [&](std::uint32_t c) {
      return length(of_.surface_.normal_of(faces_[c / 3], points_)) + 1e-20f;
    };
    for (std::size_t shade = 0; shade < by_shade.size(); ++shade) {
      std::vector<std::uint32_t> corners(by_shade[shade].begin(), by_shade[shade].end());
      std::ranges::stable_sort(corners, std::greater{}, area_at);
      leaders.clear();
      for (const std::uint32_t c : corners) {
        const auto nearest = std::ranges::max_element(
            leaders, {}, [&](std::uint32_t leader) { return dot(normalized(sums[leader]), own[c]); });
        const bool is_smooth = nearest != leaders.end() && dot(normalized(sums[*nearest]), own[c]) > kCosSmooth;
        groups[c] = of_.is_faceted_[faces_[c / 3].primitive] ? c - c % 3
                    : is_smooth                              ? *nearest
                                                             : leaders.emplace_back(c);
        sums[groups[c]] += own[c] * area_at(c);
      }
    }
    for (std::size_t c = 0; c < own.size(); ++c) normals[c] = normalized(sums[groups[c]]);
    return groups;
  }

  // Collapses leave a face on the island that it came from, though it may now stand mostly for another.
  void rechart(std::size_t f) {
    const std::uint32_t p = faces_[f].primitive;
    const std::span<const Probe> probes = probes_of(f);
    if (!of_.paints_[p].texture || probes.size() <= kFewestRaysPerFace || of_.geometry_[p].find("TANGENT") != nullptr)
      return;
    const auto error_of = [&](const Vec3* uvs) {
      float sum = 0;
      for (const Probe& probe : probes) {
        if (probe.sight)
          sum += contrast(probe.sight->colour,
                          paint_at(of_.paints_[p], blend(uvs, probe.weights), probe.sight->tint).colour);
      }
      return sum / static_cast<float>(probes.size());
    };
    float least = kRechartShare * error_of(&looks_.uvs[3 * f]) - kRechartContrast;
    std::map<std::uint32_t, std::vector<CornerFit::Target>> by_chart;
    for (const Probe& probe : least > 0 ? probes : probes.first(0)) {
      if (chart_of(probe) != kNoChart && probe.sight->primitive == p)
        by_chart[chart_of(probe)].push_back({probe.weights, probe.sight->uv, 1});
    }
    for (std::size_t tries = 0; tries < kMostChartsTried && !by_chart.empty(); ++tries) {
      const auto largest =
          std::ranges::max_element(by_chart, {}, [](const auto& entry) { return entry.second.size(); });
      std::array<Vec3, 3> uvs = fit_one_face(largest->second);
      for (Vec3& uv : uvs) uv = clamped(uv, of_.chart_boxes_[largest->first]);
      by_chart.erase(largest);
      if (const float error = error_of(uvs.data()); error < least) {
        least = error;
        std::ranges::copy(uvs, &looks_.uvs[3 * f]);
      }
    }
  }

  const LookFitter& of_;
  const std::vector<Face>& faces_;
  const std::vector<Vec3>& points_;
  CornerLooks& looks_;
  std::vector<Probe> probes_;
  std::vector<std::size_t> firsts_;  // by face: its first probe
};

LookFitter::LookFitter(const Geometry& geometry, const Paints& paints, const Surface& surface,
                       const LookTracer& original)
    : geometry_(geometry),
      paints_(paints),
      surface_(surface),
      original_(original),
      chart_boxes_(surface.counts[kWedge]) {
  for (std::size_t p = 0; p < geometry.size(); ++p) {
    const VertexAttribute* normals = attributes_.emplace_back(geometry[p], paints[p]).normals;
    charts_.emplace_back(geometry[p].triangles.size(), kNoChart);
    is_faceted_.push_back(normals != nullptr && std::ranges::all_of(geometry[p].triangles, [&](const Triangle& t) {
                            return length(value_at(*normals, t[0]) - value_at(*normals, t[1])) +
                                       length(value_at(*normals, t[0]) - value_at(*normals, t[2])) <
                                   2e-3f;
                          }));
  }
  DisjointSets islands(surface.counts[kWedge]);
  for (const Face& face : surface.faces) {
    for (const std::uint32_t wedge : face.corners[kWedge]) islands.join(wedge, face.corners[kWedge][0]);
  }
  for (const Face& face : surface.faces) {
    const std::uint32_t chart = charts_[face.primitive][face.triangle] = islands.find(face.corners[kWedge][0]);
    const VertexAttribute* uvs = attributes_[face.primitive].uvs;
    for (const std::uint32_t vertex : geometry[face.primitive].triangles[face.triangle])
      chart_boxes_[chart].grow(uvs != nullptr ? value_at(*uvs, vertex) : Vec3{});
  }
}

void LookFitter::fit(const Reduced& reduced, CornerLooks& looks) const {
  const auto any_has = [&](const VertexAttribute* LookAttributes::*which) {
    return std::ranges::any_of(attributes_, [&](const LookAttributes& own) { return own.*which != nullptr; });
  };
  const bool shaded = any_has(&LookAttributes::normals), tinted = any_has(&LookAttributes::tints),
             textured = any_has(&LookAttributes::uvs);
  if (reduced.faces.empty() || !(shaded || tinted || textured)) return;
  Level level(*this, reduced, looks);
  if (shaded) level.fit_normals();
  if (tinted) level.fit_tints();
  if (textured) level.fit_uvs();
}

}  // namespace groundwork::lod
