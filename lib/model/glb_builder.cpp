#include <set>

#include "data.h"

namespace groundwork::model_io {
namespace {

constexpr int kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126, kVertexData = 34962, kIndexData = 34963;

template <typename Stored, typename Value>
std::string bytes_as(const Value* values, std::size_t count) {
  const std::vector<Stored> stored(values, values + count);
  return {reinterpret_cast<const char*>(stored.data()), count * sizeof(Stored)};
}

// Every whole number in `json` that lies, at any depth, under a key that `is_wanted`.
void collect_numbers(const GltfJson& json, bool wanted, bool (*is_wanted)(const std::string&),
                     std::set<std::size_t>& found) {
  if (wanted && json.is_number_unsigned()) found.insert(json.get<std::size_t>());
  if (!json.is_structured()) return;
  for (const auto& item : json.items())
    collect_numbers(item.value(), wanted || (json.is_object() && is_wanted(item.key())), is_wanted, found);
}

// Any number in an extension might be one.
bool names_accessors(const std::string& key) {
  return key == "attributes" || key == "indices" || key == "targets" || key == "input" || key == "output" ||
         key == "inverseBindMatrices" || key.ends_with("ccessor");
}
bool names_views(const std::string& key) { return key.ends_with("ufferView"); }

std::set<std::size_t> numbers_in(const GltfJson& json, bool (*is_wanted)(const std::string&)) {
  std::set<std::size_t> found;
  collect_numbers(json, false, is_wanted, found);
  return found;
}

// Those of `before` that are not in `after`, highest first.
std::vector<std::size_t> no_longer_used(const std::set<std::size_t>& before, const std::set<std::size_t>& after,
                                        std::size_t count) {
  std::vector<std::size_t> unused;
  std::copy_if(before.rbegin(), before.rend(), std::back_inserter(unused),
               [&](std::size_t i) { return i < count && !after.contains(i); });
  return unused;
}

void strip_geometry(GltfJson& primitive) {
  for (const char* key : {"attributes", "indices", "mode", "targets"}) primitive.erase(key);
  if (!primitive.contains("extensions")) return;
  primitive["extensions"].erase(kDracoExtension);
  if (primitive["extensions"].empty()) primitive.erase("extensions");
}

// Quantising and blending leave these a little off, and glTF wants them exact.
void make_valid(VertexAttribute& attribute) {
  if (attribute.target >= 0 || (attribute.name != "NORMAL" && attribute.name != "TANGENT")) return;
  for (std::size_t at = 0; at < attribute.values.size(); at += attribute.components) {
    float* values = &attribute.values[at];
    const Vec3 stored{values[0], values[1], values[2]};
    const Vec3 unit = length(stored) > 1e-12f ? normalized(stored) : Vec3{0, 1, 0};
    for (int axis = 0; axis < 3 && std::abs(length(stored) - 1) > 1e-4f; ++axis) values[axis] = unit[axis];
    if (attribute.components == 4) values[3] = values[3] < 0 ? -1 : 1;
  }
}

std::size_t take_slot(std::vector<std::size_t>& free, std::size_t count) {
  if (free.empty()) return count;
  const std::size_t slot = free.back();
  free.pop_back();
  return slot;
}

}  // namespace

GlbBuilder::GlbBuilder(const Model::Data& data) : data_(data), document_(data.document), views_(data.views) {}

// Frees the accessors and views that only the replaced primitives use, for new data to take their places.
void GlbBuilder::release(const std::vector<bool>& replaced) {
  const std::set<std::size_t> accessors = numbers_in(document_, names_accessors),
                              views = numbers_in(document_, names_views);
  for (std::size_t i = 0; i < replaced.size(); ++i) {
    if (replaced[i]) strip_geometry(document_["meshes"][data_.slots[i].mesh]["primitives"][data_.slots[i].primitive]);
  }
  free_accessors_ = no_longer_used(accessors, numbers_in(document_, names_accessors), document_["accessors"].size());
  for (const std::size_t i : free_accessors_)
    document_["accessors"][i] = {{"componentType", kFloat}, {"count", 1}, {"type", "SCALAR"}};
  free_views_ = no_longer_used(views, numbers_in(document_, names_views), views_.size());
  for (const std::size_t i : free_views_) {
    document_["bufferViews"][i] = GltfJson::object();
    views_[i].assign(4, '\0');
  }
}

GltfJson GlbBuilder::primitives_of(std::size_t mesh, const Geometry& geometry) {
  GltfJson primitives = data_.document["meshes"][mesh].value("primitives", GltfJson::array());
  const auto [first, end] = std::equal_range(data_.slots.begin(), data_.slots.end(), Model::Data::Slot{mesh, 0, false},
                                             [](const auto& a, const auto& b) { return a.mesh < b.mesh; });
  for (auto slot = end; slot-- != first;) {
    const std::size_t i = slot - data_.slots.begin();
    if (geometry.at(i).triangles.empty()) {
      primitives.erase(slot->primitive);
    } else if (slot->rewrite || geometry[i] != data_.geometry[i]) {
      write_primitive(geometry[i], primitives[slot->primitive]);
    }
  }
  return primitives;
}

std::vector<bool> GlbBuilder::replace_meshes(const Geometry& geometry) {
  std::vector<bool> replaced(geometry.size());
  for (std::size_t i = 0; i < replaced.size(); ++i)
    replaced[i] = data_.slots.at(i).rewrite || geometry[i] != data_.geometry[i];
  release(replaced);
  std::vector<bool> is_left(document_["meshes"].size());
  for (std::size_t mesh = 0; mesh < is_left.size(); ++mesh) {
    GltfJson primitives = primitives_of(mesh, geometry);
    is_left[mesh] = !primitives.empty();
    if (primitives.empty()) {
      // A mesh must have a primitive, even if no node draws it any more.
      write_primitive({{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}}, {}},
                      primitives.emplace_back(GltfJson::object()));
      document_["meshes"][mesh].erase("weights");
    }
    document_["meshes"][mesh]["primitives"] = std::move(primitives);
  }
  return is_left;
}

GltfJson GlbBuilder::add_mesh(std::size_t mesh, const Geometry& geometry, const std::string& suffix) {
  GltfJson copy = data_.document["meshes"][mesh];
  copy["primitives"] = primitives_of(mesh, geometry);
  if (copy["primitives"].empty()) return nullptr;
  if (copy.contains("name") && copy["name"].is_string()) copy["name"] = copy["name"].get<std::string>() + suffix;
  document_["meshes"].push_back(std::move(copy));
  return document_["meshes"].size() - 1;
}

std::size_t GlbBuilder::add_accessor(std::string bytes, GltfJson accessor, int target) {
  const std::size_t view = take_slot(free_views_, views_.size()),
                    index = take_slot(free_accessors_, document_["accessors"].size());
  views_.resize(std::max(views_.size(), view + 1));
  views_[view] = std::move(bytes);
  document_["bufferViews"][view] = {{"target", target}};
  accessor["bufferView"] = view;
  document_["accessors"][index] = std::move(accessor);
  return index;
}

std::size_t GlbBuilder::add_attribute(const VertexAttribute& attribute) {
  const std::vector<float>& values = attribute.values;
  const bool joints = attribute.name.starts_with("JOINTS_");
  GltfJson accessor{{"componentType", joints ? kUnsignedShort : kFloat},
                    {"count", values.size() / attribute.components},
                    {"type", attribute.components == 1 ? "SCALAR" : "VEC" + std::to_string(attribute.components)}};
  if (attribute.name == "POSITION") {
    Box box;
    for (std::size_t at = 0; at < values.size(); at += 3) box.grow({values[at], values[at + 1], values[at + 2]});
    accessor["min"] = {box.min.x, box.min.y, box.min.z};
    accessor["max"] = {box.max.x, box.max.y, box.max.z};
  }
  return add_accessor(
      joints ? bytes_as<std::uint16_t>(values.data(), values.size()) : bytes_as<float>(values.data(), values.size()),
      std::move(accessor), kVertexData);
}

void GlbBuilder::write_primitive(const Primitive& primitive, GltfJson& json) {
  strip_geometry(json);
  VertexAttribute positions{"POSITION", -1, 3, {}};
  for (const Vec3 vertex : primitive.vertices)
    positions.values.insert(positions.values.end(), {vertex.x, vertex.y, vertex.z});
  json["attributes"]["POSITION"] = add_attribute(positions);
  for (VertexAttribute attribute : primitive.attributes) {
    make_valid(attribute);
    (attribute.target < 0 ? json["attributes"] : json["targets"][attribute.target])[attribute.name] =
        add_attribute(attribute);
  }
  std::vector<std::uint32_t> corners;
  for (const Triangle& triangle : primitive.triangles) corners.insert(corners.end(), triangle.begin(), triangle.end());
  const bool is_short = primitive.vertices.size() < 65535;
  json["indices"] = add_accessor(
      is_short ? bytes_as<std::uint16_t>(corners.data(), corners.size())
               : bytes_as<std::uint32_t>(corners.data(), corners.size()),
      {{"componentType", is_short ? kUnsignedShort : kUnsignedInt}, {"count", corners.size()}, {"type", "SCALAR"}},
      kIndexData);
}

std::string GlbBuilder::finish() {
  std::string binary;
  for (std::size_t i = 0; i < views_.size(); ++i) {
    binary.resize((binary.size() + 3) / 4 * 4);
    document_["bufferViews"][i].update(
        {{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", views_[i].size()}});
    binary += views_[i];
  }
  document_["buffers"] = GltfJson::array({{{"byteLength", binary.size()}}});
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    GltfJson& names = document_[list];
    if (names.is_array()) names.erase(std::remove(names.begin(), names.end(), kDracoExtension), names.end());
    if (names.empty()) document_.erase(list);
  }
  document_["asset"]["generator"] = "Groundwork";
  return join_glb({document_.dump(-1, ' ', false, GltfJson::error_handler_t::replace), binary});
}

}  // namespace groundwork::model_io
