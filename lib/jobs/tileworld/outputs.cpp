#include "outputs.h"

#include "groundwork/build/ownership.h"
#include "groundwork/jobs/meshes.h"

namespace groundwork::jobs {
namespace {

bool is_glb(const Path& path) { return extension_of(path) == ".glb"; }

// A file may have been written as the second output of another, whose stamp then vouches for it.
void add_stamps_in(const Path& folder, std::vector<build::Stamp>& stamps) {
  std::error_code ignored;
  for (const Path& entry : entries_of(folder, ignored)) {
    if (auto stamp = build::Stamp::read(entry)) stamps.push_back(std::move(*stamp));
  }
}

// Outputs come in another company from run to run, so each keeps a stamp of its own. The first has the step's.
template <typename Write>
void write_stamped(const Path& path, bool is_first, const Write& write) {
  OutputGroup files;
  write();
  if (!is_first) {
    build::Stamp stamp(path);
    stamp.report = Json::object();
    stamp.write(files);
  }
  files.commit();
}

}  // namespace

WorldOutputs::WorldOutputs(const GenerateWorld& request, const tiles::TileSet& set, tiles::Int3 size)
    : request_(request), set_(set), named_(request.outputs) {
  const auto any_is = [&](const std::string& extension) {
    return std::ranges::count(named_, extension, extension_of) > 0;
  };
  const tiles::ExportSettings& settings = request.exporting;
  if (named_.empty() && request.collision.empty())
    named_ = {settings.engine || settings.instancing ? "world.glb" : "world.json"};
  if (settings.instancing && !any_is(".glb")) throw misuse("`instancing` needs an `output` that ends in .glb");
  if (settings.engine && !any_is(".glb") && !any_is(".tscn") && !is_glb(request.collision))
    throw misuse("`engine` writes a .glb, so an `output` or `collision` must end in .glb");
  if (settings.engine == Engine::kGodot && any_is(".glb") && !any_is(".tscn"))
    named_.push_back(Path(*std::ranges::find_if(named_, is_glb)).replace_extension(".tscn"));

  Paths taken = set.files;
  if (!request.from.empty()) taken.push_back(request.from);
  const auto add = [&](const Path& path) {
    refuse_to_overwrite(path, taken);
    if (std::ranges::count(taken, path) > 0) throw Error(ErrorKind::kUsage, "is named twice", path);
    taken.push_back(files_.emplace_back(path));
  };
  for (const Path& output : named_) std::ranges::for_each(check_output(output, set, size), add);
  if (request.collision.empty()) return;
  mesh_format_to_write(request.collision);
  add(request.collision);
}

void WorldOutputs::claim() const {
  if (request_.overwrite_edited) return;
  std::vector<build::Stamp> stamps;
  for (const Path& file : files_) {
    if (auto stamp = build::Stamp::read(file)) stamps.push_back(std::move(*stamp));
  }
  for (const Path& file : files_) {
    if (is_present(file) &&
        std::ranges::none_of(stamps, [&](const build::Stamp& stamp) { return stamp.vouches_for(file); }))
      add_stamps_in(std::filesystem::absolute(file).parent_path(), stamps);
    build::claim_by_stamp(file, false, stamps);
  }
}

void WorldOutputs::write_collision(const tiles::World& world, Log& log, Json& result) const {
  tiles::ExportSettings source;
  source.collision = request_.exporting.collision;
  const Mesh mesh = export_collision(set_, world, source);
  if (mesh.triangles.empty())
    log.warn("the world has no voxels or meshes, so its collision is empty; drop " + log.name("collision"));
  MeshWriteSettings settings;
  settings.frame = Frame{};
  // The viewer of splats would turn a mesh as it does a scan, and a world is no scan.
  std::optional<Engine> engine =
      is_glb(request_.collision) && !mesh.triangles.empty() ? request_.exporting.engine : std::nullopt;
  if (engine == Engine::kSupersplat) engine = Engine::kThree;
  write_mesh_output(request_.collision, mesh, settings, {request_.collision, engine}, log);
  result["collision"] = {{"file", request_.collision.string()}, {"triangles", mesh.triangles.size()}};
}

std::string WorldOutputs::write(const tiles::World& world, Log& log, Json& result) const {
  result["outputs"] = Json::array();
  std::string names;
  for (const Path& output : named_) {
    tiles::Exported exported;
    write_stamped(output, output == files_[0],
                  [&] { exported = export_world(output, set_, world, request_.exporting); });
    if (extension_of(output) == ".vox" && colours_of(set_, world).size() > 255) {
      log.warn(output.string() +
               ": a .vox holds 255 colours, so the rarest ones became their nearest; to keep all, add " +
               log.name("output") + " NAME.glb");
    }
    result["outputs"].push_back(output.string());
    names.append(names.empty() ? "" : ", ").append(output.string());
    if (!is_glb(output)) continue;
    result["draw_calls"] = exported.draw_calls;
    names += " (" + with_commas(exported.draw_calls) + " draw calls)";
  }
  if (request_.exporting.engine) result["engine"] = name_of(*request_.exporting.engine);
  if (request_.collision.empty()) return names;
  write_stamped(request_.collision, named_.empty(), [&] { write_collision(world, log, result); });
  return names + (names.empty() ? "" : ", ") + request_.collision.string();
}

}  // namespace groundwork::jobs
