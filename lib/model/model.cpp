#include "data.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/mesh/surface_details.h"
#include "groundwork/model/placing.h"

namespace groundwork {
namespace {

bool draws_triangles(const JsonValue& primitive) {
  const std::uint64_t mode = primitive.whole_or("mode", 4);
  return mode >= 4 && mode <= 6 && primitive["attributes"].has("POSITION");
}

void set_origin(Model::Data& data, Origin origin) {
  const Origin by = data.origin - origin;
  if (by.is_zero()) return;
  const auto move = [shift = translation_by(by)](std::vector<Instance>& instances) {
    for (Instance& instance : instances) {
      instance.to_world = shift * instance.to_world;
      for (Transform& joint : instance.joints) joint = shift * joint;
    }
  };
  move(data.instances);
  std::ranges::for_each(data.animated_instances, move);
  try {
    move_scene(data.document, by);
  } catch (const GltfJson::exception& fault) {
    throw invalid_gltf(fault, data.files.front());
  }
  data.origin = origin;
}

Origin origin_of(const Model::Data& data) {
  constexpr std::size_t kSamples = 16;  // of each instance
  return origin_for(kSamples * data.instances.size(), [&](std::size_t i) {
    const Instance& instance = data.instances[i / kSamples];
    const std::vector<Vec3>& vertices = data.geometry[instance.primitive].vertices;
    const Vec3 vertex = vertices.empty() ? Vec3{} : vertices[i % kSamples * vertices.size() / kSamples];
    return transformed(Origin{}.stored(vertex), instance.to_world);
  });
}

void read_document(std::string_view bytes, const std::filesystem::path& path, std::optional<std::size_t> level,
                   Model::Data& data) {
  GltfFile gltf(bytes, path);
  data.document = GltfJson::parse(gltf.json().text());
  for (const JsonValue& extension : gltf.json().items_of("extensionsUsed")) {
    if (extension.string() == "MSFT_lod" && !level)
      extension.fail("the model has levels of detail already; start from its original");
  }
  const std::vector<JsonValue> meshes = gltf.json().items_of("meshes");
  for (std::size_t mesh = 0; mesh < meshes.size(); ++mesh) {
    const std::vector<JsonValue> primitives = meshes[mesh].items_of("primitives");
    for (std::size_t i = 0; i < primitives.size(); ++i) {
      if (!draws_triangles(primitives[i])) continue;
      const auto extensions = primitives[i].find("extensions");
      data.geometry.push_back(model_io::read_primitive(gltf, primitives[i]));
      data.slots.push_back({mesh, i, extensions && extensions->has(kDracoExtension)});
    }
  }
  data.views = view_bytes_of(gltf);
  model_io::place_instances(gltf, level, data);
  model_io::sample_animations(gltf, data);
  model_io::embed_images(gltf, data);
  set_origin(data, origin_of(data));
  data.files.insert(data.files.end(), gltf.buffer_files().begin(), gltf.buffer_files().end());
}

// FBX lets a vertex's weights add up to anything. Its converter leaves four a vertex.
void normalise_weights(Primitive& primitive) {
  for (VertexAttribute& attribute : primitive.attributes) {
    for (std::size_t at = 0; attribute.name == "WEIGHTS_0" && at < attribute.values.size(); at += 4) {
      float* weights = &attribute.values[at];
      if (!(weights[0] + weights[1] + weights[2] + weights[3] > 0)) weights[0] = 1;
      const float sum = weights[0] + weights[1] + weights[2] + weights[3];
      for (int i = 0; i < 4; ++i) weights[i] /= sum;
    }
  }
}

// Other formats have colours and factors above 1.
void clamp_factors(GltfJson& json, bool is_factor) {
  if (is_factor && json.is_number()) json = std::clamp(json.get<double>(), 0.0, 1.0);
  if (!json.is_structured()) return;
  for (const auto& item : json.items()) clamp_factors(item.value(), is_factor || item.key().ends_with("Factor"));
}

std::shared_ptr<const Model::Data> read_model(std::string_view bytes, const std::filesystem::path& path,
                                              std::optional<std::size_t> level, bool upright = false) {
  const auto data = std::make_shared<Model::Data>();
  data->files.push_back(path);
  if (is_glb(bytes) || looks_like_json_object(bytes)) {
    read_document(bytes, path, level, *data);
    return data;
  }
  const bool fbx = is_fbx(bytes, path);
  read_document(
      fbx ? model_io::glb_from_fbx(bytes, path) : model_io::glb_from_plain_format(bytes, path, upright, *data), path,
      level, *data);
  if (fbx && !data->origin.is_zero()) {
    data->warnings.push_back(path.string() + ": FBX is read in single precision, which blurs a model as far out as " +
                             to_text(data->origin) + "; export it as OBJ or PLY, or about a local origin");
  }
  for (Model::Data::Slot& slot : data->slots) slot.rewrite = true;
  if (data->document.contains("materials")) clamp_factors(data->document["materials"], false);
  for (Primitive& primitive : data->geometry) normalise_weights(primitive);
  return data;
}

}  // namespace

const VertexAttribute* Primitive::find(std::string_view name, int target) const {
  for (const VertexAttribute& attribute : attributes) {
    if (attribute.target == target && attribute.name == name) return &attribute;
  }
  return nullptr;
}

Model::Model(const std::filesystem::path& path, std::optional<std::size_t> level)
    : Model(read_model(InputFile(path).bytes(), path, level)) {}

Model::Model(std::shared_ptr<const Data> data) : data_(std::move(data)) {
  const double area = surface_area(posed(geometry()));
  if (!std::isfinite(area)) throw Error(ErrorKind::kBadInput, "its coordinates are too large", files().front());
  if (area == 0) throw Error(ErrorKind::kBadInput, "has no triangles with an area in its scene", files().front());
}

Model Model::from_glb(std::string_view bytes, const std::filesystem::path& path) {
  return Model(read_model(bytes, path, std::nullopt));
}

Model Model::upright(const std::filesystem::path& path) {
  return Model(read_model(InputFile(path).bytes(), path, std::nullopt, true));
}

Origin Model::origin() const { return data_->origin; }

Model Model::about(Origin origin) const {
  if (origin == data_->origin) return *this;
  const auto data = std::make_shared<Data>(*data_);
  set_origin(*data, origin);
  return Model(data);
}

Model Model::moved_to(Origin origin) const {
  if (origin == data_->origin) return *this;
  const auto data = std::make_shared<Data>(*data_);
  data->origin = origin;
  return Model(data);
}

const Geometry& Model::geometry() const { return data_->geometry; }
const std::vector<Instance>& Model::instances() const { return data_->instances; }
const std::vector<std::filesystem::path>& Model::files() const { return data_->files; }
const std::vector<std::string>& Model::warnings() const { return data_->warnings; }

const std::vector<std::vector<Instance>>& Model::animated_instances() const { return data_->animated_instances; }

Mesh Model::posed(const Geometry& geometry) const { return groundwork::posed(geometry, instances()); }

std::size_t Model::drawn_triangles(const Geometry& geometry) const {
  std::size_t count = 0;
  for (const Instance& instance : instances()) count += geometry.at(instance.primitive).triangles.size();
  return count;
}

}  // namespace groundwork
