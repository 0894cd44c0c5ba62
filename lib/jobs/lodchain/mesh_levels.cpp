#include "groundwork/containers/bytes.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/lod/mesh_chain.h"
#include "levels.h"

namespace groundwork::jobs {
namespace {

// Writes the files of a chain, with their textures and their compression as the request has them.
class LevelWriter {
 public:
  LevelWriter(const BuildLods& request, const Paths& inputs) : request_(request), inputs_(inputs) {}

  void write(const Path& path, const std::string& glb) {
    refuse_to_overwrite(path, inputs_);
    if (!request_.share_textures && !request_.compress) return write_file(path, glb);
    GltfFile gltf(glb, request_.input);
    const std::vector<std::string> views = view_bytes_of(gltf);
    GlbWriter writer(GltfJson::parse(gltf.json().text()), views);
    try {
      if (request_.share_textures) writer.release([&] { move_textures_out(writer.document(), views); });
      if (request_.compress) writer.compress();
      write_file(path, writer.finish());
    } catch (const GltfJson::exception& fault) {
      throw invalid_gltf(fault, request_.input);
    }
  }

 private:
  void move_textures_out(GltfJson& document, const std::vector<std::string>& views) {
    for (GltfJson& image : document["images"]) {
      const std::string &bytes = views.at(image.at("bufferView").get<std::size_t>()),
                        type = image.value("mimeType", "image/png");
      const auto [entry, is_new] = textures_.try_emplace(Hasher().add(bytes).hex());
      if (is_new) {
        const std::string ending = type == "image/jpeg" ? "jpg" : type.substr(type.find_last_of("/.") + 1);
        entry->second =
            request_.output.stem().string() + "_texture" + std::to_string(textures_.size() - 1) + "." + ending;
        refuse_to_overwrite(request_.output.parent_path() / entry->second, inputs_);
        write_file(request_.output.parent_path() / entry->second, bytes);
      }
      image.erase("bufferView");
      image["uri"] = percent_encoded(entry->second, [](unsigned char byte) {
        return std::isalnum(byte) != 0 || byte == '.' || byte == '_' || byte == '-';
      });
    }
  }

  const BuildLods& request_;
  const Paths& inputs_;
  std::map<std::string, std::string> textures_;  // their names, by their hashes
};

Model read_model(const Path& path, Step& step, Log& log) {
  Model model = Model::upright(path);
  step.also_reads(model.files());
  for (const std::string& warning : model.warnings()) log.warn(warning);
  return model;
}

std::vector<MeshLevel> generate_levels(const Model& model, const BuildLods& request, Log& log) {
  if (!request.given_levels.empty()) return {{model.geometry(), model.drawn_triangles(model.geometry()), {}}};
  const LodTargets usual;
  const bool may_exceed =
      !request.insists_on_targets && request.targets.kind == usual.kind && request.targets.values == usual.values;
  std::vector<MeshLevel> chain =
      build_mesh_chain(model, {request.targets, request.lock_border, may_exceed}, log.progress());
  const std::vector<std::size_t> budgets =
      may_exceed ? budgets_for(usual, chain.front().triangles) : std::vector<std::size_t>{};
  for (std::size_t i = 0; i < budgets.size(); ++i) {
    if (chain[i].triangles <= budgets[i]) continue;
    log.warn("level " + std::to_string(i) + " has " + with_commas(chain[i].triangles) + " triangles in place of " +
             with_commas(budgets[i]) + ", since " +
             (request.lock_border ? "its borders are locked" : "its last part has that many instances") +
             "; to choose your own levels, add " + log.name("ratios"));
  }
  return chain;
}

float radius_of(const Mesh& mesh, Vec3 centre) {
  float radius = 0;
  for (const Vec3 vertex : mesh.vertices) radius = std::max(radius, length(vertex - centre));
  return radius;
}

}  // namespace

WrittenLevels build_meshes(const BuildLods& request, Step& step, Log& log) {
  if (extension_of(request.output) != ".glb")
    throw Error(ErrorKind::kUsage, "a mesh's chain is written as .glb", request.output);
  const Model model = read_model(request.input, step, log);
  std::vector<Model> further;
  for (const Path& path : request.given_levels) {
    const std::vector<Instance>& instances =
        further.emplace_back(read_model(path, step, log).about(model.origin())).instances();
    if (!request.split &&
        std::any_of(instances.begin(), instances.end(), [](const Instance& one) { return !one.joints.empty(); }))
      throw misuse("has a skin, which only a file of its own can keep; add `split`", path);
  }
  refuse_to_overwrite(manifest_path(request.output), step.inputs());
  if (request.impostor) further.push_back(bake_impostor(model).moved_to(model.origin()));

  const auto path_of = [&](std::size_t level) {
    return request.split ? level_path(request.output, level) : request.output;
  };
  const Mesh whole = model.posed(model.geometry());
  LodManifest manifest{LodKind::kMesh,
                       request.split   ? "split"
                       : request.unity ? "unity"
                                       : "msft_lod",
                       bounds(whole),
                       request.view,
                       {},
                       0,
                       radius_of(whole, bounds(whole).centre())};
  const auto add_level = [&](std::size_t triangles, const SurfaceError& error) {
    manifest.levels.push_back({path_of(manifest.levels.size()).filename().string(), triangles, error, {}, 0});
  };
  std::vector<Geometry> levels;
  for (MeshLevel& level : generate_levels(model, request, log)) {
    add_level(level.triangles, level.error);
    levels.push_back(std::move(level.geometry));
  }
  const std::vector<SurfaceError> errors =
      further.empty() ? std::vector<SurfaceError>{} : measure_levels(model, further);
  for (std::size_t i = 0; i < further.size(); ++i)
    add_level(further[i].drawn_triangles(further[i].geometry()), errors[i]);
  manifest.levels.back().is_impostor = request.impostor;
  set_distances(manifest, request.distances);

  LevelWriter writer(request, step.inputs());
  if (!request.split) {
    const LodNodes nodes = request.unity ? LodNodes::kSiblings : LodNodes::kMsftLod;
    writer.write(request.output, model.to_glb_with_levels(levels, further, nodes, manifest.screen_heights()));
    return {manifest, model.origin()};
  }
  for (std::size_t i = 0; i < levels.size(); ++i) writer.write(path_of(i), model.to_glb(levels[i]));
  for (std::size_t i = 0; i < further.size(); ++i)
    writer.write(path_of(levels.size() + i), further[i].to_glb(further[i].geometry()));
  return {manifest, model.origin()};
}

}  // namespace groundwork::jobs
