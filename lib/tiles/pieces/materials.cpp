#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"
#include "groundwork/image/decode.h"
#include "groundwork/image/png.h"
#include "pieces/piece.h"
#include "pieces/texture_slots.h"

namespace groundwork::tiles {
namespace {

// Follows the keys as far as they are there.
std::optional<JsonValue> find_path(std::optional<JsonValue> json, std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) json = json ? json->find(key) : std::nullopt;
  return json;
}

void read_look(const JsonValue& json, Material& material) {
  if (const auto factor = find_path(json, {"pbrMetallicRoughness", "baseColorFactor"})) {
    for (int channel = 0; channel < 3; ++channel)
      material.colour[channel] = std::pow(std::clamp(factor->at(channel).number(), 0.0, 1.0), 1 / 2.2);
  }
  if (json.has("alphaMode") && json["alphaMode"].string() != "OPAQUE")
    material.alpha_cutoff = json.has("alphaCutoff") ? json["alphaCutoff"].number() : 0.5;
  const auto base = find_path(json, {"pbrMetallicRoughness", "baseColorTexture"});
  if (!base) return;
  material.base = material.textures[(*base)["index"].whole()].picture;
  material.coordinates = "TEXCOORD_" + std::to_string(base->whole_or("texCoord", 0));
  for (const auto& [key, pair] : {std::pair{"offset", &material.offset}, {"scale", &material.scale}}) {
    if (const auto numbers = find_path(base, {"extensions", "KHR_texture_transform", key}))
      std::ranges::copy(numbers->numbers(2), pair->begin());
  }
}

}  // namespace

std::optional<Texture> PieceReader::read_texture(GltfFile& gltf, const JsonValue& json) {
  try {
    const auto webp = find_path(json, {"extensions", "EXT_texture_webp", "source"});
    if (!json.has("source") && !webp) json.fail("is not a PNG, JPEG or WebP");
    const JsonValue image = gltf.json()["images"].at((json.has("source") ? json["source"] : *webp).whole());
    Picture picture{{}, image.has("name") ? image["name"].string() : "texture", json.file()};
    if (image.has("bufferView")) {
      picture.bytes = gltf.view_bytes(image["bufferView"]);
    } else if (image["uri"].string().starts_with("data:")) {
      picture.bytes = decode_data_uri(image["uri"]);
    } else {
      picture.file = files.emplace_back(file_of_uri(image["uri"]));
      picture.bytes = InputFile(picture.file).bytes();
    }
    const std::string hash = Hasher().add(picture.bytes).hex();
    if (!pictures_.contains(hash)) {
      if (!is_png(picture.bytes) && !picture.bytes.starts_with("\xff\xd8")) picture.bytes = encode_png(picture.image());
      pictures_[hash] = std::make_shared<const Picture>(std::move(picture));
    }
    return Texture{pictures_[hash],
                   json.has("sampler") ? gltf.json()["samplers"].at(json["sampler"].whole()).text() : ""};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    const std::string warning = std::string("a texture is left out, and its pieces are plain: ") + error.what();
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    return std::nullopt;
  }
}

std::shared_ptr<const Material> PieceReader::read_material(GltfFile& gltf, const JsonValue& json) {
  if (!json.is_object()) json.fail("expected an object");
  Material material;
  Hasher key;
  GltfJson copy = GltfJson::parse(json.text());
  for_each_texture_slot(copy, [&](GltfJson& slot) {
    if (!slot["index"].is_number_unsigned()) json.fail("a texture has no index");
    const std::optional<Texture> texture = read_texture(gltf, gltf.json()["textures"].at(slot["index"]));
    if (!texture) return false;
    slot["index"] = material.textures.size();
    material.textures.push_back(*texture);
    key.add(texture->picture->bytes).add(texture->sampler);
    return true;
  });
  material.json = copy.dump();
  read_look(JsonValue::parse(material.json, json.file()), material);
  return materials_.try_emplace(key.add(material.json).hex(), std::make_shared<const Material>(material)).first->second;
}

}  // namespace groundwork::tiles
