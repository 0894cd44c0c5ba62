#include "data.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/model/placing.h"

namespace groundwork::model_io {
namespace {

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

// Adds `offset` to the member `key` of every object in `json`, at any depth.
void renumber(GltfJson& json, const char* key, std::size_t offset) {
  if (!json.is_structured()) return;
  if (json.contains(key) && json[key].is_number_unsigned()) json[key] = json[key].get<std::size_t>() + offset;
  for (GltfJson& item : json) renumber(item, key, offset);
}

Primitive standing(Primitive primitive, const Instance& instance) {
  for (std::size_t v = 0; v < primitive.vertices.size(); ++v) {
    const Transform placement = placement_of(primitive, v, instance);
    primitive.vertices[v] = placement.point(primitive.vertices[v]);
    for (VertexAttribute& attribute : primitive.attributes) {
      if (attribute.name != "NORMAL" && attribute.name != "TANGENT") continue;
      float* values = &attribute.values[v * attribute.components];
      const Vec3 stored{values[0], values[1], values[2]};
      const Vec3 placed = attribute.name == "NORMAL" ? placed_normal(placement, stored) : placement.vector(stored);
      for (int axis = 0; axis < 3; ++axis) values[axis] = placed[axis];
    }
  }
  for (Triangle& triangle : primitive.triangles) {
    if (instance.to_world.determinant() < 0) std::swap(triangle[0], triangle[1]);
  }
  std::erase_if(primitive.attributes, [](const VertexAttribute& attribute) {
    return attribute.target >= 0 || attribute.name.starts_with("JOINTS_") || attribute.name.starts_with("WEIGHTS_");
  });
  return primitive;
}

}  // namespace

void write_primitive(GlbWriter& writer, const Primitive& primitive, GltfJson& json) {
  strip_geometry(json);
  json["attributes"]["POSITION"] = writer.add_attribute("POSITION", bytes_of(primitive.vertices), 3);
  for (VertexAttribute attribute : primitive.attributes) {
    make_valid(attribute);
    (attribute.target < 0 ? json["attributes"] : json["targets"][attribute.target])[attribute.name] =
        writer.add_attribute(attribute.name, bytes_of(attribute.values), attribute.components);
  }
  json["indices"] = writer.add_indices(primitive.triangles, primitive.vertices.size() < 65535);
}

GltfJson Editor::primitives_of(std::size_t mesh, const Geometry& geometry) {
  GltfJson primitives = data_.document["meshes"][mesh].value("primitives", GltfJson::array());
  const auto [first, end] = std::equal_range(data_.slots.begin(), data_.slots.end(), Model::Data::Slot{mesh, 0, false},
                                             [](const auto& a, const auto& b) { return a.mesh < b.mesh; });
  for (auto slot = end; slot-- != first;) {
    const std::size_t i = slot - data_.slots.begin();
    if (geometry.at(i).triangles.empty()) {
      primitives.erase(slot->primitive);
    } else if (slot->rewrite || geometry[i] != data_.geometry[i]) {
      write_primitive(writer_, geometry[i], primitives[slot->primitive]);
    }
  }
  return primitives;
}

std::vector<bool> Editor::replace_meshes(const Geometry& geometry) {
  writer_.release([&] {
    for (std::size_t i = 0; i < geometry.size(); ++i) {
      const auto& [mesh, primitive, rewrite] = data_.slots.at(i);
      if (rewrite || geometry[i] != data_.geometry[i])
        strip_geometry(document()["meshes"][mesh]["primitives"][primitive]);
    }
  });
  std::vector<bool> is_left(document()["meshes"].size());
  for (std::size_t mesh = 0; mesh < is_left.size(); ++mesh) {
    GltfJson primitives = primitives_of(mesh, geometry);
    is_left[mesh] = !primitives.empty();
    if (primitives.empty()) {
      // A mesh must have a primitive, even if no node draws it any more.
      write_primitive(writer_, {{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}}, {{0, 1, 2}}}, {}},
                      primitives.emplace_back(GltfJson::object()));
      document()["meshes"][mesh].erase("weights");
    }
    document()["meshes"][mesh]["primitives"] = std::move(primitives);
  }
  return is_left;
}

GltfJson Editor::add_mesh(std::size_t mesh, const Geometry& geometry, const std::string& suffix) {
  GltfJson copy = data_.document["meshes"][mesh];
  copy["primitives"] = primitives_of(mesh, geometry);
  if (copy["primitives"].empty()) return nullptr;
  if (copy.contains("name") && copy["name"].is_string()) copy["name"] = copy["name"].get<std::string>() + suffix;
  return writer_.append("meshes", std::move(copy));
}

std::size_t Editor::add_model(const Model::Data& other, const std::string& name) {
  const auto list_of = [&](const char* key) { return other.document.value(key, GltfJson::array()); };
  GltfJson textures = list_of("textures"), materials = list_of("materials");
  renumber(textures, "sampler", document()["samplers"].size());
  renumber(materials, "index", document()["textures"].size());
  // An artist's level mostly has the original's pictures.
  std::vector<std::size_t> images;
  for (GltfJson image : list_of("images")) {
    const std::string& bytes = other.views.at(image.at("bufferView").get<std::size_t>());
    const GltfJson own = data_.document.value("images", GltfJson::array());
    const auto same = std::find_if(own.begin(), own.end(), [&](const GltfJson& known) {
      return data_.views.at(known.at("bufferView").get<std::size_t>()) == bytes;
    });
    if (same == own.end()) image["bufferView"] = writer_.add_view(bytes, GltfJson::object());
    images.push_back(same == own.end() ? writer_.append("images", image) : same - own.begin());
  }
  GltfJson flat = textures.flatten();
  for (const auto& [key, value] : flat.items()) {
    if (key.ends_with("/source")) textures[GltfJson::json_pointer(key)] = GltfJson(images).at(value.get<std::size_t>());
  }
  const std::size_t first_material = document()["materials"].size();
  for (const auto& [key, items] :
       {std::pair("samplers", list_of("samplers")), {"textures", textures}, {"materials", materials}}) {
    for (const GltfJson& item : items) writer_.append(key, item);
  }
  for (const GltfJson& extension : list_of("extensionsUsed")) {
    GltfJson& used = document()["extensionsUsed"];
    if (std::find(used.begin(), used.end(), extension) == used.end()) used.push_back(extension);
  }
  GltfJson primitives;
  for (const Instance& instance : other.instances) {
    const Model::Data::Slot& slot = other.slots[instance.primitive];
    const GltfJson& source = other.document["meshes"][slot.mesh]["primitives"][slot.primitive];
    GltfJson& json = primitives.emplace_back(GltfJson::object());
    if (source.contains("material")) json["material"] = source["material"].get<std::size_t>() + first_material;
    write_primitive(writer_, standing(other.geometry[instance.primitive], instance), json);
  }
  return writer_.append("meshes", {{"name", name}, {"primitives", primitives}});
}

std::string Editor::finish() {
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    GltfJson& names = document()[list];
    if (names.is_array()) names.erase(std::remove(names.begin(), names.end(), kDracoExtension), names.end());
  }
  move_scene(document(), data_.origin);
  return writer_.finish();
}

}  // namespace groundwork::model_io
