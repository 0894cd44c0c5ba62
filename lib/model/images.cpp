#include <map>

#include "data.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/paths.h"
#include "groundwork/core/text.h"
#include "groundwork/image/decode.h"
#include "groundwork/image/png.h"

namespace groundwork {
namespace model_io {
namespace {

// Null for a format that glTF has no place for.
const char* media_type(std::string_view bytes) {
  if (is_png(bytes)) return "image/png";
  if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
  if (bytes.starts_with("RIFF")) return "image/webp";
  if (bytes.starts_with("\xabKTX")) return "image/ktx2";
  if (bytes.starts_with("DDS ")) return "image/vnd-ms.dds";
  return bytes.substr(0, 12).ends_with("ftypavif") ? "image/avif" : nullptr;
}

std::string bytes_of_image(const JsonValue& uri, Model::Data& data) {
  if (uri.string().starts_with("data:")) return decode_data_uri(uri);
  std::filesystem::path path = file_of_uri(uri);
  // Exporters often write the path that a texture had on the artist's machine.
  const std::filesystem::path beside = uri.file().parent_path() / path.filename();
  if (!is_present(path) && is_present(beside)) path = beside;
  data.files.push_back(path);  // even if it is missing, since the model changes when it comes
  const InputFile file(path);
  return media_type(file.bytes()) != nullptr ? std::string(file.bytes()) : encode_png(decode_image(file.bytes(), path));
}

bool is_normal_map(const GltfJson& document, std::size_t image) {
  const GltfJson none = GltfJson::array();
  for (const GltfJson& material : document.value("materials", none)) {
    const GltfJson::json_pointer texture("/normalTexture/index");
    if (!material.contains(texture)) continue;
    const GltfJson::json_pointer source("/textures/" + material.at(texture).dump() + "/source");
    if (document.contains(source) && document.at(source) == image) return true;
  }
  return false;
}

}  // namespace

void embed_images(const GltfFile& gltf, Model::Data& data) {
  const std::vector<JsonValue> images = gltf.json().items_of("images");
  for (std::size_t i = 0; i < images.size(); ++i) {
    const auto uri = images[i].find("uri");
    if (!uri) {
      gltf.json()["bufferViews"].at(images[i]["bufferView"].whole());
      const char* type = media_type(data.views.at(images[i]["bufferView"].whole()));
      if (type != nullptr) data.document["images"][i]["mimeType"] = type;
      continue;
    }
    std::string bytes;
    try {
      bytes = bytes_of_image(*uri, data);
      if (media_type(bytes) == nullptr) uri->fail("is not an image");
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kBadInput) throw;
      data.warnings.push_back(std::string("a plain texture stands in for one that is missing: ") + error.what() +
                              "; put it there, and run the command again");
      bytes = encode_png(Image(1, 1, is_normal_map(data.document, i) ? Rgba{128, 128, 255} : Rgba{255, 255, 255}));
    }
    GltfJson& image = data.document["images"][i];
    image.erase("uri");
    image["mimeType"] = media_type(bytes);
    image["bufferView"] = data.views.size();
    data.document["bufferViews"].push_back(GltfJson::object());
    data.views.push_back(std::move(bytes));
  }
}

}  // namespace model_io

std::vector<BaseColour> Model::base_colours() const {
  const GltfJson& document = data_->document;
  const auto at = [&](const std::string& path) {
    const GltfJson::json_pointer pointer(path);
    return document.contains(pointer) ? document.at(pointer) : GltfJson();
  };
  const auto step = [](const GltfJson& index) { return index.is_number_unsigned() ? index.dump() : "0/none"; };
  std::map<std::size_t, std::shared_ptr<const Image>> decoded;
  std::vector<BaseColour> colours;
  for (const Data::Slot& slot : data_->slots) {
    BaseColour& colour = colours.emplace_back();
    const std::string material = "/materials/" + step(at("/meshes/" + std::to_string(slot.mesh) + "/primitives/" +
                                                         std::to_string(slot.primitive) + "/material"));
    const GltfJson alpha_mode = at(material + "/alphaMode"), cutoff = at(material + "/alphaCutoff");
    if (alpha_mode == "MASK" || alpha_mode == "BLEND")
      colour.alpha_cutoff = alpha_mode == "MASK" && cutoff.is_number() ? cutoff.get<float>() : 0.5f;
    colour.is_double_sided = at(material + "/doubleSided") == true;
    const std::string base = material + "/pbrMetallicRoughness/baseColor";
    for (int channel = 0; channel < 3; ++channel) {
      const GltfJson factor = at(base + "Factor/" + std::to_string(channel));
      if (factor.is_number()) colour.factor[channel] = factor.get<float>();
    }
    if (const GltfJson set = at(base + "Texture/texCoord"); set.is_number_unsigned())
      colour.texture_coordinates = "TEXCOORD_" + set.dump();
    for (int axis = 0; axis < 2; ++axis) {
      const auto part = [&](const char* name, float fallback) {
        const GltfJson value =
            at(base + "Texture/extensions/KHR_texture_transform/" + name + "/" + std::to_string(axis));
        return value.is_number() ? value.get<float>() : fallback;
      };
      colour.texture_offset[axis] = part("offset", 0);
      colour.texture_scale[axis] = part("scale", 1);
    }
    const std::string texture = "/textures/" + step(at(base + "Texture/index"));
    const GltfJson webp = at(texture + "/extensions/EXT_texture_webp/source");
    const GltfJson view = at("/images/" + step(webp.is_null() ? at(texture + "/source") : webp) + "/bufferView");
    if (!view.is_number_unsigned()) continue;
    const auto [entry, is_new] = decoded.try_emplace(view.get<std::size_t>());
    try {
      if (is_new)
        entry->second =
            std::make_shared<const Image>(decode_image(data_->views.at(entry->first), data_->files.front()));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kBadInput) throw;
    }
    colour.texture = entry->second;
  }
  return colours;
}

}  // namespace groundwork
