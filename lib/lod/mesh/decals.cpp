#include "mesh/decals.h"

#include "groundwork/core/lists.h"
#include "groundwork/geometry/boxes.h"
#include "groundwork/mesh/closest.h"
#include "groundwork/model/placing.h"

namespace groundwork::lod {
namespace {

constexpr float kCosFacing = 0.8f;
// Between layers, as a share of the model's size: enough for a depth buffer at the distances of coarse levels.
constexpr float kLayerGap = 1e-3f;
constexpr float kLeastContrast = 0.03f;     // with the wall
constexpr float kSmallestPaneShare = 0.1f;  // of its opening
constexpr float kSizeStep = 2e-3f;          // openings count as equal within this

// Over where it was, if it is still near there.
std::optional<float> height_of_wall(const MeshTracer& walls, const Transform& to_wall, Vec3 point) {
  constexpr float kFarthest = 0.01f;
  const MeshHit hit = walls.first_hit(ray_at_wall(to_wall.inverse(), {point.x, point.y, kFarthest}, 2 * kFarthest));
  return hit ? std::optional(kFarthest - hit.depth) : std::nullopt;
}

}  // namespace

std::vector<Decals::Decal> Decals::candidates(const Wall& wall, const Opening& opening,
                                              std::span<const Glimpse> glimpses) const {
  std::map<std::uint32_t, int> counts;
  for (const Glimpse& glimpse : glimpses) ++counts[regions_.of_face[glimpse.face]];
  std::vector<Decal> all;
  std::optional<std::size_t> pane;
  for (const auto& [region, count] : counts) {
    const Vec3 normal = normalized(wall.to_wall.vector(surface_.normal_of(surface_.faces[region], surface_.points)));
    if (region == wall.region || normal.z < kCosFacing) continue;
    Box box;
    for (const std::uint32_t f : regions_.faces[region]) {
      for (const Vec3 corner : surface_.corners_of(surface_.faces[f].points())) box.grow(wall.to_wall.point(corner));
    }
    if (box.max.z < 0) box = intersection(box, {opening.box.min - Vec3{0, 0, 1}, opening.box.max});
    all.push_back({region, wall.to_wall, box});
    // The pane is the deepest, and of those what is seen most.
    const auto is_level_with = [&](const Decal& other) { return std::abs(other.box.max.z - box.max.z) < kLayerGap; };
    if (overlap_in_plan(opening.box, {box.centre(), box.centre()}) &&
        area_of(box) > kSmallestPaneShare * area_of(opening.box) &&
        (!pane || (is_level_with(all[*pane]) ? count > counts[all[*pane].region] : box.max.z < all[*pane].box.max.z)))
      pane = all.size() - 1;
  }
  if (pane) {
    // Alone, it has to stand for the whole window, so it goes on under a blind or a second pane.
    Decal& whole = all[*pane];
    whole.is_pane = true;
    for (const Decal& other : all) {
      if (std::abs(other.box.max.z - whole.box.max.z) < kLayerGap) whole.box = joined(whole.box, other.box);
    }
  }
  // Small ones lie on top of large ones, so that a frame is a plain rectangle under its pane.
  std::ranges::stable_sort(all, {}, [](const Decal& decal) { return area_of(decal.box); });
  return all;
}

void Decals::make(const Wall& wall, const Opening& opening, std::span<const Glimpse> glimpses, float area_each) {
  const Vec3 wall_colour = surface_.colours[opening.rim[0] / 3];
  std::vector<Glimpse> bare(glimpses.begin(), glimpses.end());
  std::vector<Decal> made;
  for (Decal& decal : candidates(wall, opening, glimpses)) {
    const auto is_outside = [&](const Glimpse& glimpse) {
      return !overlap_in_plan(decal.box, {glimpse.point, glimpse.point});
    };
    const std::span<Glimpse> covered(std::stable_partition(bare.begin(), bare.end(), is_outside), bare.end());
    const auto is_own = [&](const Glimpse& glimpse) { return regions_.of_face[glimpse.face] == decal.region; };
    Vec3 colours;
    for (const Glimpse& glimpse : glimpses) colours += is_own(glimpse) ? glimpse.colour : Vec3{};
    const Vec3 colour = colours / static_cast<float>(std::ranges::count_if(glimpses, is_own));
    if (!decal.is_pane && (2 * std::ranges::count_if(covered, is_own) <= std::ssize(covered) ||
                           contrast(colour, wall_colour) < kLeastContrast))
      continue;
    bare.resize(bare.size() - covered.size());
    for (const Glimpse& glimpse : glimpses) {
      if (!is_outside(glimpse))
        decal.gain += (contrast(glimpse.colour, wall_colour) - contrast(glimpse.colour, colour)) * area_each;
    }
    made.push_back(decal);
  }
  float total = 0;
  for (auto decal = made.rbegin(); decal != made.rend(); ++decal) {
    float under = 0;
    for (auto other = made.rbegin(); other != decal; ++other)
      under = overlap_in_plan(decal->box, other->box) ? std::max(under, other->box.max.z) : under;
    decal->box.min.z = decal->box.max.z = under + kLayerGap;
    total += std::max(0.f, decal->gain);
  }
  // A sill without its window is a stray mark, so the pane comes first, however the sill stands out.
  for (Decal& decal : made) decal.gain = decal.is_pane ? total + area_of(decal.box) * kLeastContrast : decal.gain;
  std::ranges::stable_sort(made, std::greater{}, &Decal::gain);
  const auto [narrow, wide] = std::minmax({opening.box.size().x, opening.box.size().y});
  for (long rank = 0; Decal & decal : made) {
    decal.kind = {std::lround(narrow / kSizeStep), std::lround(wide / kSizeStep), rank++};
    decals_.push_back(decal);
  }
}

std::vector<std::size_t> Decals::best(std::size_t most_drawn) const {
  std::map<decltype(Decal::kind), std::vector<std::size_t>> by_kind;
  for (std::size_t i = 0; i < decals_.size(); ++i) by_kind[decals_[i].kind].push_back(i);
  std::multimap<float, const std::vector<std::size_t>*, std::greater<>> by_gain;
  for (const auto& [kind, equals] : by_kind) {
    float gain = 0;
    for (const std::size_t i : equals) gain += decals_[i].gain;
    by_gain.emplace(gain / static_cast<float>(equals.size()), &equals);
  }
  std::vector<std::size_t> chosen;
  for (const auto& [gain, equals] : by_gain) {
    if (drawn(*equals) > most_drawn) break;
    most_drawn -= drawn(*equals);
    chosen.insert(chosen.end(), equals->begin(), equals->end());
  }
  return chosen;
}

std::size_t Decals::drawn(std::span<const std::size_t> chosen) const {
  std::size_t sum = 0;
  for (const std::size_t i : chosen)
    sum += 2 * std::size_t{surface_.copies[surface_.faces[decals_[i].region].primitive]};
  return sum;
}

// Each corner takes its attributes from the nearest point of the region, so it never leaves a palette's swatch.
Primitive Decals::card_of(const Decal& decal, const MeshTracer& walls) const {
  const std::uint32_t p = surface_.faces[decal.region].primitive;
  const Primitive& source = geometry_[p];
  const Transform to_stored = (decal.to_wall * surface_.to_surface[p]).inverse();
  Primitive card;
  for (const VertexAttribute& a : source.attributes) card.attributes.push_back({a.name, a.target, a.components, {}});
  const Vec3 low = decal.box.min, high = decal.box.max;
  for (const Vec3 corner : {low, {high.x, low.y, low.z}, high, {low.x, high.y, low.z}}) {
    card.vertices.push_back(
        to_stored.point(corner + Vec3{0, 0, height_of_wall(walls, decal.to_wall, corner).value_or(0)}));
    ClosestPoint nearest;
    Triangle vertices{};
    for (const std::uint32_t f : regions_.faces[decal.region]) {
      std::array<Vec3, 3> corners = surface_.corners_of(surface_.faces[f].points());
      for (Vec3& at : corners) (at = decal.to_wall.point(at)).z = corner.z;
      const ClosestPoint found = closest_on_triangle(corner, corners);
      if (found.distance_squared < nearest.distance_squared)
        nearest = found, vertices = source.triangles[surface_.faces[f].triangle];
    }
    for (std::size_t k = 0; k < source.attributes.size(); ++k) {
      const VertexAttribute& from = source.attributes[k];
      // Directions and identifiers can't be blended.
      const bool blends = from.name.starts_with("TEXCOORD_") || from.name.starts_with("COLOR_");
      const Vec3 weights = blends ? nearest.weights : Vec3{1, 0, 0};
      for (int i = 0; i < from.components; ++i) {
        const Vec3 values{from.of(vertices[0])[i], from.of(vertices[1])[i], from.of(vertices[2])[i]};
        card.attributes[k].values.push_back(dot(values, weights));
      }
      if (from.name != "NORMAL") continue;
      const Vec3 normal = placed_normal(to_stored, {0, 0, 1});
      std::ranges::copy(std::array{normal.x, normal.y, normal.z}, card.attributes[k].values.end() - 3);
    }
  }
  card.triangles = {{0, 1, 2}, {0, 2, 3}};
  return card;
}

bool Decals::are_backed(std::span<const std::size_t> chosen, const Mesh& walls) const {
  const MeshTracer tracer(walls);
  const auto loose = std::ranges::count_if(
      chosen, [&](std::size_t i) { return !height_of_wall(tracer, decals_[i].to_wall, decals_[i].box.centre()); });
  return 10 * loose <= std::ssize(chosen);
}

void Decals::add_to(Geometry& level, std::span<const std::size_t> chosen, const Mesh& walls) const {
  const MeshTracer tracer(walls);
  for (const std::size_t i : chosen)
    append_with_attributes(level[surface_.faces[decals_[i].region].primitive], card_of(decals_[i], tracer));
}

}  // namespace groundwork::lod
