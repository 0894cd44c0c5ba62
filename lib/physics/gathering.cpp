#include "gathering.h"

#include "groundwork/core/components.h"
#include "groundwork/core/error.h"
#include "groundwork/core/require.h"
#include "groundwork/mesh/closest.h"

namespace groundwork {
using physics::ImplicitShape;
namespace {

bool is_wanted(const Body& body, const GatherSettings& settings) {
  const CollisionFilter filter = filter_of(body.properties);
  const auto& types = settings.object_types;
  return has_queries(filter.enabled) && filter.response_to({settings.channel}) == Response::kBlock &&
         std::find(types.begin(), types.end(), filter.object_type.name) != types.end();
}

// In the world. A hull's box lies along its body's axes, as a solver's does.
ShapeGeometry as_it_acts(const PlacedBody& placed, std::size_t shape, const GatherSettings& settings) {
  const ShapeGeometry& geometry = placed.body->shapes[shape].geometry;
  const auto* hull = std::get_if<HullShape>(&geometry);
  if (hull == nullptr || (settings.hulls == HullMode::kPlanes && hull->planes.size() <= settings.max_planes)) {
    return transformed(geometry, placed.placement);
  }
  const Box box = bounds(geometry);
  if (settings.hulls != HullMode::kSphere) return transformed(BoxShape{box.centre(), box.size(), {}}, placed.placement);
  SphereShape sphere{box.centre(), 0};
  for (const Vec3 vertex : hull->mesh.vertices) sphere.radius = std::max(sphere.radius, length(vertex - sphere.centre));
  return transformed(sphere, placed.placement);
}

float distance_to(const Box& box, Vec3 point) { return length(point - max(box.min, min(box.max, point))); }

// Keeps the nearest hit of a ray.
class GroundRay {
 public:
  GroundRay(Vec3 origin, Vec3 down, float reach) : origin_(origin), down_(down), depth_(reach) {}

  void meet(const ImplicitShape& solid) {
    const physics::Interval crossing = solid.crossing(origin_, down_);
    if (crossing.empty()) return;
    const auto depth = static_cast<float>(crossing.from);
    offer(depth, solid.nearness(origin_ + down_ * depth).normal);
  }

  void meet(const Mesh& mesh, const Transform& placement) {
    const Transform inverse = placement.inverse();
    const Vec3 origin = inverse.point(origin_), down = inverse.vector(down_);
    for (const Triangle& triangle : mesh.triangles) {
      const Vec3 normal = area_normal(mesh, triangle), corner = mesh.vertices[triangle[0]];
      const float depth = dot(normal, corner - origin) / dot(normal, down);
      if (!(depth >= 0 && depth <= depth_)) continue;
      const Vec3 weights =
          weights_on_plane(origin + down * depth, corner, mesh.vertices[triangle[1]], mesh.vertices[triangle[2]]);
      if (smallest(weights) > -1e-4f) offer(depth, normalized(placement.vector(normal)));
    }
  }

  const std::optional<GroundHit>& hit() const { return hit_; }

 private:
  void offer(float depth, Vec3 normal) {
    if (depth < 0 || depth > depth_ || !(length(normal) > 0)) return;
    depth_ = depth;
    hit_ = GroundHit{origin_ + down_ * depth, dot(normal, down_) > 0 ? -normal : normal};
  }

  Vec3 origin_, down_;
  float depth_;
  std::optional<GroundHit> hit_;
};

void lay_ground(Gathering::State& state, const std::optional<GroundHit>& hit) {
  if (state.ground) state.solids.pop_back();
  state.ground.reset();
  if (!hit) return;
  const Vec3 normal = normalized(hit->normal), side = perpendicular(normal);
  const float width = 2 * state.settings.radius_m, thickness = state.settings.ground_thickness_m;
  state.ground = BoxShape{hit->point - normal * (thickness / 2),
                          {width, width, thickness},
                          quat_from_axes({side, cross(normal, side), normal})};
  state.solids.emplace_back(*state.ground);
}

void check(const GatherSettings& settings) {
  require(settings.radius_m > 0 && settings.radius_m < kInfinity, "a gathering needs a radius above 0");
  require(settings.interval_s >= 0, "a gathering needs an interval of 0 or more");
  require(settings.ground_thickness_m > 0 && settings.ground_thickness_m < kInfinity,
          "a gathering needs a ground thickness above 0");
  require(std::isnormal(length(settings.up)), "a gathering needs a direction for up");
  const GroundHit& hit = settings.ground_hit;
  require(settings.ground != GroundMode::kSupplied || (is_finite(hit.point) && std::isnormal(length(hit.normal))),
          "a gathering needs a point and a normal for its ground");
}

}  // namespace

Gathering::Gathering(GatherSettings settings) : state_(std::make_unique<State>()) {
  check(settings);
  state_->settings = std::move(settings);
}
Gathering::Gathering(Gathering&&) noexcept = default;
Gathering& Gathering::operator=(Gathering&&) noexcept = default;
Gathering::~Gathering() = default;

bool Gathering::update(std::span<const PlacedBody> world, Vec3 centre, double time_s) {
  State& state = *state_;
  const auto is_same = [](const PlacedBody& a, const PlacedBody& b) { return a.body == b.body; };
  constexpr double kRounding = 1e-6;  // so that 12 steps of 1/60 s make 0.2 s
  if (!state.gathered_at_s || time_s < *state.gathered_at_s ||
      time_s - *state.gathered_at_s >= state.settings.interval_s - kRounding ||
      !std::equal(world.begin(), world.end(), state.world.begin(), state.world.end(), is_same)) {
    gather(world, centre, time_s);
    return true;
  }
  for (std::size_t i = 0; i < state.shapes.size(); ++i) {
    GatheredShape& shape = state.shapes[i];
    if (world[shape.body].placement == state.world[shape.body].placement) continue;
    shape.geometry = as_it_acts(world[shape.body], shape.shape, state.settings);
    state.solids[i] = ImplicitShape(shape.geometry);
  }
  state.world.assign(world.begin(), world.end());
  return false;
}

void Gathering::gather(std::span<const PlacedBody> world, Vec3 centre, double time_s) {
  State& state = *state_;
  state = {state.settings, time_s, {world.begin(), world.end()}, {}, {}, {}};
  const GatherSettings& settings = state.settings;
  const bool casts_ray = settings.ground == GroundMode::kRay;
  GroundRay ray(centre, -normalized(settings.up), settings.radius_m);
  for (std::size_t body = 0; body < world.size(); ++body) {
    const PlacedBody& placed = world[body];
    if (!is_wanted(*placed.body, settings)) continue;
    const Vec3 local_centre = placed.placement.inverse().point(centre);
    const float local_radius = settings.radius_m / length(placed.placement.vector({1, 0, 0}));
    for (std::size_t shape = 0; shape < placed.body->shapes.size(); ++shape) {
      const ShapeGeometry& geometry = placed.body->shapes[shape].geometry;
      if (const auto* triangles = std::get_if<MeshShape>(&geometry)) {
        if (casts_ray) ray.meet(triangles->mesh, placed.placement);
        continue;
      }
      const Box box = bounds(geometry);
      if (length(box.centre() - local_centre) > local_radius + length(box.size()) / 2) continue;
      if (casts_ray) ray.meet(ImplicitShape(transformed(geometry, placed.placement)));
      if (settings.hulls == HullMode::kNone && std::holds_alternative<HullShape>(geometry)) continue;
      ShapeGeometry acting = as_it_acts(placed, shape, settings);
      ImplicitShape solid(acting);
      if (std::max(solid.nearness(centre).distance, distance_to(solid.bounds(), centre)) > settings.radius_m) continue;
      state.shapes.push_back({body, shape, std::move(acting)});
      state.solids.push_back(std::move(solid));
    }
  }
  lay_ground(state, settings.ground == GroundMode::kSupplied ? settings.ground_hit : ray.hit());
}

void Gathering::set_ground(std::optional<GroundHit> hit) {
  GatherSettings settings = state_->settings;
  settings.ground = hit ? GroundMode::kSupplied : GroundMode::kAbsent;
  settings.ground_hit = hit.value_or(GroundHit{});
  check(settings);
  state_->settings = std::move(settings);
  lay_ground(*state_, hit);
}

const std::vector<GatheredShape>& Gathering::shapes() const { return state_->shapes; }
const std::optional<BoxShape>& Gathering::ground() const { return state_->ground; }

}  // namespace groundwork
