#include "simplify/plane_regions.h"

#include "groundwork/geometry/plane_fit.h"
#include "simplify/faces.h"

namespace groundwork::collide {
namespace {

class RegionFinder {
 public:
  RegionFinder(const Simplifiable& surface, SceneKind kind, bool is_interior)
      : kind_(kind),
        is_interior_(is_interior),
        mesh_(surface.mesh),
        quadrics_(surface.quadrics),
        faces_(faces_of(surface)),
        grower_(faces_.size()),
        planes_(surface.planes),
        bands_(planes_.size(), kWidestBand) {
    for (std::uint32_t t = 0; t < faces_.size(); ++t) {
      if (const auto plane = surface.plane_of(mesh_.triangles[t])) grower_.claim(t, *plane);
    }
  }

  PlaneRegions run() {
    std::vector<std::pair<float, std::uint32_t>> seeds;  // the weightiest first
    for (std::uint32_t t = 0; t < faces_.size(); ++t) {
      if (faces_[t].area > kSmallestSeedEdges2) seeds.emplace_back(-weight_of(t), t);
    }
    std::sort(seeds.begin(), seeds.end());
    // Wide regions go first, so that a small one can't take a slanted strip out of them.
    for (const bool is_wide : {true, false}) {
      tries_.assign(faces_.size(), 0);
      for (const auto& [rank, seed] : seeds) {
        if (tries_[seed] == 0 && grower_.region_of()[seed] == kNoRegion) try_seed(seed, is_wide);
      }
    }
    return {std::move(planes_), std::move(bands_), grower_.region_of()};
  }

 private:
  // Bands and spreads are in tolerances.
  struct Region {
    FittedPlane plane;
    float area = 0, area_m2 = 0, spread = 0, tolerance_m = 0;
  };

  float weight_of(std::uint32_t t) const { return faces_[t].area_m2 / (faces_[t].tolerance_m * faces_[t].tolerance_m); }
  static bool is_level(Vec3 normal) { return std::hypot(normal.x, normal.y) < kUprightSine; }
  static bool is_upright(Vec3 normal) { return is_level(normal) || std::abs(normal.z) < kUprightSine; }

  // Of an upright rectangle that has the same moments.
  static float height_m(const FittedPlane& plane) {
    return std::sqrt(12 * std::lerp(plane.variances.y, plane.variances.x, plane.longest.z * plane.longest.z));
  }

  // How far, in tolerances, a region would move if its plane were turned to this normal.
  static float cost_of_turning(const Region& region, Vec3 normal) {
    const FittedPlane& plane = region.plane;
    const float along = dot(normal, plane.longest), across = dot(normal, cross(plane.normal, plane.longest));
    return std::sqrt(along * along * plane.variances.x + across * across * plane.variances.y) / region.tolerance_m;
  }
  // The fillet at the back of a tread tilts so narrow a region by several degrees.
  static bool is_tread(const Region& region) {
    return region.area < kWideRegionEdges2 && region.plane.normal.z > kCosTread &&
           cost_of_turning(region, {0, 0, 1}) < kTreadSquaringTolerances;
  }
  static bool is_floor(const Region& region) {
    return is_tread(region) || (is_level(region.plane.normal) && region.plane.normal.z > 0);
  }

  // The middles of its sides have a triangle's moments.
  template <typename Visit>
  void for_each_point(std::span<const std::uint32_t> members, const Visit& visit) const {
    for (const std::uint32_t t : members) {
      const Triangle& triangle = mesh_.triangles[t];
      for (int i = 0; i < 3; ++i) visit((mesh_.vertices[triangle[i]] + mesh_.vertices[triangle[(i + 1) % 3]]) / 2, t);
    }
  }

  FittedPlane fit(std::span<const std::uint32_t> members, const Plane& old, float outlier = kInfinity) const {
    PlaneFit points;
    for_each_point(members, [&](Vec3 point, std::uint32_t t) {
      const float off = old.height_of(point) / (outlier * faces_[t].tolerance_m);
      points.add(point, (weight_of(t) + 1e-12) / (1 + off * off));
    });
    return points.plane_facing(old.normal);
  }

  std::optional<Region> grow(std::uint32_t seed, Plane start, float band, float least_area) {
    const float least_cosine =
        std::lerp(kCosInNarrowBand, kCosInWideBand,
                  std::clamp((band - kNarrowestBand) / (kWidestBand - kNarrowestBand), 0.f, 1.f));
    const auto neighbours = [&](std::uint32_t t, const auto& visit) { faces_[t].for_each_beside(visit); };
    const auto fits = [&](std::uint32_t t, const Plane& plane) {
      // A ceiling's wider band is for where the tolerance is fine. Elsewhere it would swallow a coffer.
      const float tolerance_m = faces_[t].tolerance_m;
      const float most_m = std::min(band * tolerance_m, std::max(kWidestBand * tolerance_m, kWidestCeilingBandM));
      const auto is_near = [&](std::uint32_t v) { return std::abs(plane.height_of(mesh_.vertices[v])) < most_m; };
      return tries_[t] < kMostRegionTries && dot(faces_[t].normal, plane.normal) > least_cosine &&
             std::all_of(mesh_.triangles[t].begin(), mesh_.triangles[t].end(), is_near);
    };
    const auto refit = [&](std::span<const std::uint32_t> members, const Plane& old) -> Plane {
      return fit(members, old);
    };
    const Plane last = grower_.grow(seed, start, 2, neighbours, fits, refit);
    Region region;
    float weight = 0;
    for (const std::uint32_t t : grower_.members()) {
      region.area += faces_[t].area;
      region.area_m2 += faces_[t].area_m2;
      weight += weight_of(t);
      ++tries_[t];
    }
    if (region.area < least_area) return {};  // nearly all in foliage are
    region.plane = fit(grower_.members(), last);
    region.tolerance_m = std::sqrt(region.area_m2 / weight);
    region.spread = std::sqrt(region.plane.variances.z) / region.tolerance_m;
    return region;
  }

  // Of the last region, against its plane.
  float median_slope(const Region& region) const {
    std::vector<std::pair<float, float>> slopes;
    for (const std::uint32_t t : grower_.members())
      slopes.emplace_back(length(cross(faces_[t].normal, region.plane.normal)), faces_[t].area_m2);
    std::sort(slopes.begin(), slopes.end());
    float passed_m2 = 0;
    return std::find_if(slopes.begin(), slopes.end() - 1,
                        [&](auto slope) { return (passed_m2 += slope.second) > region.area_m2 / 2; })
        ->first;
  }

  // How far a region strays from its plane, but for its outliers, which lose their say in that plane.
  float settle(Region& region) const {
    for (int round = 0; round < 2; ++round) region.plane = fit(grower_.members(), region.plane, region.spread + 1e-3f);
    return std::sqrt(region.plane.variances.z) / region.tolerance_m;
  }

  static bool is_large(const Region& region) {
    const float least = is_floor(region) ? kSmallestTreadEdges2 : kSmallestRegionEdges2;
    const float width = std::sqrt(12 * region.plane.variances.y * region.area / region.area_m2);
    return region.area >= least && width >= kNarrowestRegionEdges;
  }

  void try_seed(std::uint32_t seed, bool is_wide) {
    Plane start{mesh_.vertices[mesh_.triangles[seed][0]], faces_[seed].normal};
    const float widest = is_interior_ && start.normal.z < -kCosGround ? kWidestCeilingBand : kWidestBand;
    for (float band = is_wide ? widest : kWidestSmallBand; band >= kNarrowestBand; band *= kBandNarrowing) {
      const std::optional<Region> grown = grow(seed, start, band, is_wide ? kWideRegionEdges2 : kSmallestTreadEdges2);
      if (!grown || !is_large(*grown)) return;
      Region region = *grown;
      const float spread = region.spread, core = settle(region);
      start.normal = region.plane.normal;
      if (spread > kCurvedSpreadBands * band || !(is_planar(region, core) || is_warped_wall(region, core))) continue;
      // It settles where the surface crowds most.
      for (int round = 0; round < 10; ++round) region.plane = fit(grower_.members(), region.plane, core / 2 + 1e-3f);
      grower_.claim(planes_.size());
      planes_.push_back(placed(region));
      bands_.push_back(band);
      return;
    }
  }

  // The share of the last region's relief that an even bend explains, as in a column, a round wall or a vault. It is
  // the squared correlation of the height with the squared distance from the middle, summed over the plane's two axes.
  double bent_share(const Plane& plane) const {
    const Vec3 level = normalized(cross(plane.normal, {0, 0, 1}));
    double share = 0;
    for (const Vec3 axis : {level, cross(plane.normal, level)}) {
      double total = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0;
      for_each_point(grower_.members(), [&](Vec3 point, std::uint32_t t) {
        const double weight = weight_of(t), off = dot(point - plane.point, axis);
        const double square = off * off, height = plane.height_of(point);
        total += weight, x += weight * square, y += weight * height;
        xx += weight * square * square, xy += weight * square * height, yy += weight * height * height;
      });
      const double covariance = total * xy - x * y, variances = (total * xx - x * x) * (total * yy - y * y);
      share += variances > 0 ? covariance * covariance / variances : 0;
    }
    return share;
  }

  // A trainer warps a plain wall or a sloping ceiling by a few centimetres, however crisp it looks.
  bool is_warped_wall(const Region& region, float spread) const {
    return kind_ == SceneKind::kPlace && region.plane.normal.z < kCosUpright && !is_level(region.plane.normal) &&
           region.area >= kSmallestWarpedEdges2 && spread <= kMostWarp &&
           spread * region.tolerance_m < kRoughestPlaneM && bent_share(region.plane) < kMostly;
  }

  // Whether what the last region has of relief is noise. That is steep for its height; real ground and reliefs are not.
  bool is_planar(const Region& region, float spread) const {
    const float slope = median_slope(region);
    if (!is_floor(region)) {
      if (!is_upright(region.plane.normal)) return spread <= kSlantedNoise;
      const bool is_ceiling = is_level(region.plane.normal) && spread * region.tolerance_m < kRoughestPlaneM;
      const Noise noise = !is_interior_ ? kOutdoorWallNoise : is_ceiling ? kCeilingNoise : kIndoorWallNoise;
      return spread <= noise.least + noise.per_slope * slope;
    }
    const float noisy = is_interior_ ? slope : kOutdoorNoiseShare * slope;
    return region.tolerance_m <= kCoarsestFloorM && spread <= kFloorNoise.least + kFloorNoise.per_slope * noisy &&
           spread * region.tolerance_m <= kFloorNoiseM + kWidestNoiseM * noisy;
  }

  // Where an artist would put the last region's plane.
  Plane placed(const Region& region) const {
    const Vec3 normal = region.plane.normal;
    Plane plane{region.plane.point, squared_normal(region)};
    // The front of a counter comes out to the lip of its top.
    if (std::abs(normal.z) < kUprightSine && height_m(region.plane) < kHighestFrontM)
      plane.point += normal * std::max(0.f, lip_m(plane, kDeepestLipTolerances * region.tolerance_m));
    // Haze lies on a floor, and never under it.
    const float haze_m = region.spread * region.tolerance_m - kCrispFloorM;
    if (is_interior_ && is_floor(region)) plane.point -= normal * std::clamp(2 * haze_m, 0.f, kDeepestHazeM);
    return plane;
  }

  // How far the rims at the last region stand out of its plane.
  float lip_m(const Plane& plane, float most_m) const {
    std::vector<float> heights_m;
    for (const std::uint32_t member : grower_.members()) {
      for (const std::uint32_t t : faces_[member].beside) {
        if (t == kNoTriangle) continue;
        for (const std::uint32_t v : mesh_.triangles[t]) {
          const float height_m = plane.height_of(mesh_.vertices[v]);
          if (quadrics_[v].on_rim && std::abs(height_m) < most_m) heights_m.push_back(height_m);
        }
      }
    }
    std::sort(heights_m.begin(), heights_m.end());
    return heights_m.empty() ? 0 : heights_m[static_cast<std::size_t>(kLipQuantile * heights_m.size())];
  }

  // Level or plumb, if that makes little difference.
  static Vec3 squared_normal(const Region& region) {
    if (is_tread(region)) return {0, 0, 1};
    const Vec3 n = region.plane.normal, exact = normalized(is_level(n) ? Vec3{0, 0, n.z} : Vec3{n.x, n.y, 0});
    return is_upright(n) && cost_of_turning(region, exact) < kSquaringTolerances ? exact : n;
  }

  SceneKind kind_;
  bool is_interior_;
  const Mesh& mesh_;
  const std::vector<VertexQuadric>& quadrics_;
  std::vector<Face> faces_;
  PlaneGrower grower_;
  std::vector<std::uint8_t> tries_;
  std::vector<Plane> planes_;
  std::vector<float> bands_;
};

}  // namespace

PlaneRegions find_plane_regions(const Simplifiable& surface, SceneKind kind, bool is_interior) {
  return RegionFinder(surface, kind, is_interior).run();
}

}  // namespace groundwork::collide
