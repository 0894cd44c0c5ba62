#include "mesh/surface.h"

#include <bit>
#include <map>

#include "groundwork/core/groups.h"
#include "groundwork/core/random.h"
#include "mesh/samples.h"

namespace groundwork::lod {
namespace {

std::uint64_t mixed(std::uint64_t hash, std::uint64_t value) { return Random(hash * 31 + value).next(); }
std::uint64_t mixed(std::uint64_t hash, const float* values, int count) {
  for (int i = 0; i < count; ++i) hash = mixed(hash, std::bit_cast<std::uint32_t>(values[i] + 0.f));  // -0 is 0
  return hash;
}

// Numbers things in the order in which they come, by a 64-bit hash of what they are.
class Numbering {
 public:
  explicit Numbering(std::size_t most) : slots_(std::bit_ceil(2 * most + 2)) {}

  std::uint32_t of(std::uint64_t hash) {
    std::size_t at = hash & (slots_.size() - 1);
    while (slots_[at].second != 0 && slots_[at].first != hash) at = (at + 1) & (slots_.size() - 1);
    if (slots_[at].second == 0) slots_[at] = {hash, ++count_};
    return slots_[at].second - 1;
  }
  std::uint32_t count() const { return count_; }

 private:
  std::vector<std::pair<std::uint64_t, std::uint32_t>> slots_;
  std::uint32_t count_ = 0;
};

// Each primitive takes the place of its largest instance.
void place_primitives(const Model& model, Surface& surface) {
  const Transform to_unit = to_unit_size(bounds(model.posed(model.geometry())));
  surface.copies.assign(model.geometry().size(), 0);
  surface.to_surface.assign(model.geometry().size(), to_unit);
  std::vector<double> volumes(model.geometry().size());
  for (const Instance& instance : model.instances()) {
    ++surface.copies[instance.primitive];
    const double volume = std::abs(instance.to_world.determinant());
    if (volume <= 1.001 * volumes[instance.primitive]) continue;
    volumes[instance.primitive] = volume;
    surface.to_surface[instance.primitive] = to_unit * instance.to_world;
  }
  for (const Transform& placement : surface.to_surface) surface.is_mirrored.push_back(placement.determinant() < 0);
}

void find_parts(Surface& surface) {
  constexpr float kMarginShare = 0.05f;  // a coarse ball fits best if its corners stick out
  DisjointSets sets(surface.points.size());
  for (const Face& face : surface.faces) {
    for (const std::uint32_t point : face.points()) sets.join(point, face.points()[0]);
  }
  for (std::uint32_t point = 0; point < surface.points.size(); ++point) {
    const std::uint32_t first = sets.find(point);
    surface.part_of.push_back(first == point ? surface.part_boxes.size() : surface.part_of[first]);
    if (first == point) surface.part_boxes.emplace_back();
    surface.part_boxes[surface.part_of.back()].grow(surface.points[point]);
  }
  const std::vector<Box> tight = surface.part_boxes;
  for (Box& box : surface.part_boxes) box = {box.min - box.size() * kMarginShare, box.max + box.size() * kMarginShare};
  // But a slab's corners must not stick out of its flat sides.
  for (const Face& face : surface.faces) {
    const std::uint32_t part = surface.part_of[face.points()[0]];
    const auto [a, b, c] = surface.corners_of(face.points());
    const Vec3 low = min(a, min(b, c)), high = max(a, max(b, c)), size = tight[part].size();
    for (int axis = 0; axis < 3; ++axis) {
      if (std::max((high - low)[(axis + 1) % 3] / size[(axis + 1) % 3],
                   (high - low)[(axis + 2) % 3] / size[(axis + 2) % 3]) < 0.5f)
        continue;
      if (high[axis] == tight[part].min[axis]) surface.part_boxes[part].min[axis] = high[axis];
      if (low[axis] == tight[part].max[axis]) surface.part_boxes[part].max[axis] = low[axis];
    }
  }
}

}  // namespace

void append_with_attributes(Primitive& whole, const Primitive& part) {
  append(whole, part);
  for (std::size_t k = 0; k < part.attributes.size(); ++k) {
    std::vector<float>& values = whole.attributes[k].values;
    values.insert(values.end(), part.attributes[k].values.begin(), part.attributes[k].values.end());
  }
}

std::vector<Instance> Surface::instances() const {
  std::vector<Instance> all;
  for (std::size_t p = 0; p < copies.size(); ++p) {
    if (copies[p] > 0) all.push_back({p, to_surface[p], {}});
  }
  return all;
}

Surface weld(const Model& model, const Geometry& geometry, const LeftOut& left_out) {
  Surface surface;
  place_primitives(model, surface);
  std::size_t vertices = 0, triangles = 0;
  for (const Primitive& primitive : geometry) {
    vertices += primitive.vertices.size();
    triangles += primitive.triangles.size();
  }
  std::array<Numbering, 3> numberings{Numbering(vertices), Numbering(vertices), Numbering(vertices)};
  Numbering distinct_faces(triangles);
  // Primitives that lie in one frame share their points, so no crack opens between them.
  std::map<decltype(Transform::rows), std::size_t> frames;

  for (std::uint32_t p = 0; p < geometry.size(); ++p) {
    if (surface.copies[p] == 0) continue;
    const Primitive& primitive = geometry[p];
    const std::size_t frame = frames.try_emplace(surface.to_surface[p].rows, frames.size()).first->second;
    std::vector<std::array<std::uint32_t, 3>> ids(primitive.vertices.size());
    for (std::size_t v = 0; v < ids.size(); ++v) {
      const std::array<float, 3> xyz{primitive.vertices[v].x, primitive.vertices[v].y, primitive.vertices[v].z};
      const std::uint64_t point = mixed(mixed(0, frame), xyz.data(), 3);
      std::uint64_t wedge = mixed(point, p), shade = 0;
      for (const VertexAttribute& attribute : primitive.attributes) {
        std::uint64_t& hash = attribute.name == "NORMAL" || attribute.name == "TANGENT" ? shade : wedge;
        hash = mixed(hash, attribute.of(v), attribute.components);
      }
      ids[v] = {numberings[kPoint].of(point), numberings[kWedge].of(wedge), numberings[kShade].of(mixed(wedge, shade))};
      if (ids[v][kPoint] == surface.points.size())
        surface.points.push_back(surface.to_surface[p].point(primitive.vertices[v]));
    }
    for (std::uint32_t t = 0; t < primitive.triangles.size(); ++t) {
      if (t < left_out[p].size() && left_out[p][t]) continue;
      Face face{{}, p, t};
      for (int i = 0; i < 9; ++i) face.corners[i / 3][i % 3] = ids[primitive.triangles[t][i % 3]][i / 3];
      Triangle key = face.corners[kWedge];
      if (face.points()[0] == face.points()[1] || face.points()[1] == face.points()[2] ||
          face.points()[2] == face.points()[0])
        continue;
      std::rotate(key.begin(), std::min_element(key.begin(), key.end()), key.end());
      if (distinct_faces.of(mixed(mixed(mixed(0, key[0]), key[1]), key[2])) == surface.faces.size())
        surface.faces.push_back(face);
    }
  }
  for (int sharing = 0; sharing < 3; ++sharing) surface.counts[sharing] = numberings[sharing].count();
  find_parts(surface);
  return surface;
}

}  // namespace groundwork::lod
