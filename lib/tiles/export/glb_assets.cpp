#include "export/glb_assets.h"

#include "groundwork/containers/bytes.h"
#include "groundwork/core/frame.h"
#include "groundwork/image/png.h"
#include "pieces/texture_slots.h"

namespace groundwork::tiles {

std::size_t GlbAssets::add_mesh(const std::string& name, const Surfaces& surfaces) {
  Surfaces y_up;
  merge_into(y_up, surfaces, to_y_up_metres({}));
  GltfJson primitives;
  for (const Surface& surface : y_up) {
    GltfJson primitive;
    primitive["attributes"]["POSITION"] = writer_.add_attribute("POSITION", bytes_of(surface.vertices), 3);
    for (const auto& [key, attribute] : surface.attributes)
      primitive["attributes"][key] = writer_.add_attribute(key, bytes_of(attribute.values), attribute.components);
    primitive["indices"] = writer_.add_indices(surface.triangles, surface.vertices.size() < 0xffff);
    primitive["material"] = index_of(surface.material);
    primitives.push_back(std::move(primitive));
  }
  return writer_.append("meshes", {{"name", name}, {"primitives", primitives}});
}

std::size_t GlbAssets::add_instance_values(const std::vector<float>& values, int components) {
  constexpr int kFloat = 5126;
  return writer_.append("accessors",
                        {{"bufferView", writer_.add_view(std::string(bytes_of(values)), GltfJson::object())},
                         {"componentType", kFloat},
                         {"count", values.size() / components},
                         {"type", "VEC" + std::to_string(components)}});
}

void GlbAssets::use_extension(const std::string& name) {
  GltfJson& names = writer_.document()["extensionsUsed"];
  if (std::count(names.begin(), names.end(), name) == 0) names.push_back(name);
}

void GlbAssets::use_extensions_in(const GltfJson& json) {
  if (!json.is_object()) return;
  for (const auto& [key, value] : json.items()) {
    if (key == "extensions" && value.is_object()) {
      for (const auto& extension : value.items()) use_extension(extension.key());
    }
    if (key != "extras") use_extensions_in(value);
  }
}

std::size_t GlbAssets::index_of(const std::shared_ptr<const Material>& material) {
  if (materials_.contains(material)) return materials_[material];
  GltfJson json = GltfJson::parse(material->json);
  for_each_texture_slot(json, [&](GltfJson& slot) {
    slot["index"] = index_of(material->textures[slot["index"]]);
    return true;
  });
  use_extensions_in(json);
  return materials_[material] = writer_.append("materials", json);
}

std::size_t GlbAssets::index_of(const Texture& texture) {
  const Picture* picture = texture.picture.get();
  if (textures_.contains({picture, texture.sampler})) return textures_[{picture, texture.sampler}];
  if (!images_.contains(picture)) {
    images_[picture] = writer_.append("images", {{"name", picture->name},
                                                 {"mimeType", is_png(picture->bytes) ? "image/png" : "image/jpeg"},
                                                 {"bufferView", writer_.add_view(picture->bytes, GltfJson::object())}});
  }
  GltfJson json{{"source", images_[picture]}};
  if (!texture.sampler.empty()) json["sampler"] = writer_.append("samplers", GltfJson::parse(texture.sampler));
  return textures_[{picture, texture.sampler}] = writer_.append("textures", json);
}

}  // namespace groundwork::tiles
