#include "groundwork/mesh/io.h"

#include "groundwork/containers/gltf.h"
#include "groundwork/containers/ply.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "io/formats.h"

namespace groundwork {
namespace fs = std::filesystem;
using namespace mesh_io;
namespace {

constexpr Frame kGltfFrame{{0, 1, 0}, 1};

MeshFormat format_of(const InputFile& file) {
  if (is_ply(file.bytes())) return MeshFormat::kPly;
  if (is_gltf(file.bytes())) return MeshFormat::kGltf;
  if (is_fbx(file.bytes(), file.path())) {
    throw Error(ErrorKind::kBadInput, "is FBX, which is not read here; `gscollide clip FILE -o NAME.glb` converts it",
                file.path());
  }
  if (is_stl(file)) return MeshFormat::kStl;
  if (is_obj(file.bytes())) return MeshFormat::kObj;
  const std::string extension = to_lower(file.path().extension().string());
  std::string cause = "is not a mesh in PLY, OBJ, STL or glTF format";
  for (const char* splats : {".spz", ".sog", ".splat", ".ksplat"}) {
    if (extension == splats) cause = kSplatsAreNoMesh;
  }
  if (file.bytes().starts_with("\xff\xfe") || file.bytes().starts_with("\xfe\xff"))
    cause = "is UTF-16 text; save it as UTF-8";
  throw Error(ErrorKind::kBadInput, file.bytes().empty() ? "is empty" : cause, file.path());
}

std::optional<Header> header_of(const InputFile& file, MeshFormat format) {
  if (format == MeshFormat::kStl) return std::nullopt;
  if (format == MeshFormat::kPly) return parse_header(read_ply_header(file.bytes(), file.path()).comments, file.path());
  return parse_header(format == MeshFormat::kObj ? obj_header_lines(file.bytes()) : gltf_header_lines(file),
                      file.path());
}

std::string with_plain_line_ends(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for (text = without_bom(text); !text.empty();) plain.append(take_line(text)).append("\n");
  return plain;
}

Transform turn_to_write(const fs::path& path, const MeshWriteSettings& settings) {
  if (mesh_format_to_write(path) != MeshFormat::kGltf) return {};
  if (!settings.frame) throw Error(ErrorKind::kUsage, "a .glb is Y-up, so the mesh's up must be known", path);
  return to_y_up_metres(*settings.frame);
}

MeshFile read_any(const fs::path& path, const MeshReadSettings& settings, SurfaceDetails* details) {
  const InputFile file(path);
  MeshFile result;
  result.files = {path};
  result.format = format_of(file);
  const std::optional<Header> header = header_of(file, result.format);
  if (header) {
    result.frame = header->frame;
    result.from_scan = header->from_scan;
  }
  if (result.format == MeshFormat::kGltf) result.frame = kGltfFrame;
  if (result.format == MeshFormat::kStl) result.frame = Frame{};
  constexpr std::array kReaders{read_ply, read_obj, read_gltf, read_stl};
  kReaders.at(static_cast<std::size_t>(result.format))({file, settings, result, details});
  if (header && header->spawn) result.spawn = {result.origin.local(header->spawn_origin), header->spawn->heading};
  const std::vector<Vec3>& vertices = result.mesh.vertices;
  if (const auto bad = std::find_if_not(vertices.begin(), vertices.end(), [](Vec3 v) { return is_finite(v); });
      bad != vertices.end()) {
    throw Error(ErrorKind::kBadInput, "a coordinate is NaN or infinite", path,
                "vertex " + with_commas(bad - vertices.begin() + 1));
  }
  if (result.mesh.triangles.empty()) throw Error(ErrorKind::kBadInput, "has no triangles", path);
  return result;
}

}  // namespace

bool is_fbx(std::string_view bytes, const fs::path& path) {
  bytes = without_bom(bytes);
  return bytes.starts_with("Kaydara FBX") || bytes.starts_with("; FBX") ||
         to_lower(path.extension().string()) == ".fbx";
}

MeshFile read_mesh(const fs::path& path) { return read_any(path, {Origin{}}, nullptr); }

MeshFile read_local_mesh(const fs::path& path, const MeshReadSettings& settings) {
  return read_any(path, settings, nullptr);
}

MeshFile read_mesh_with_details(const fs::path& path, SurfaceDetails& details) { return read_any(path, {}, &details); }

MeshFormat mesh_format_to_write(const fs::path& path) {
  const std::string extension = to_lower(path.extension().string());
  if (extension == ".ply") return MeshFormat::kPly;
  if (extension == ".obj") return MeshFormat::kObj;
  if (extension == ".glb") return MeshFormat::kGltf;
  throw Error(ErrorKind::kUsage, "a mesh is written as .ply, .obj or .glb", path);
}

Transform matrix_to_write(const fs::path& path, const MeshWriteSettings& settings) {
  return turn_to_write(path, settings) * settings.from_scan;
}

Transform write_mesh(const fs::path& path, const Mesh& mesh, const MeshWriteSettings& settings) {
  const MeshFormat format = mesh_format_to_write(path);
  const Transform from_scan = matrix_to_write(path, settings);
  const Transform turn = turn_to_write(path, settings);
  const auto spawn = settings.spawn ? std::optional(transformed(*settings.spawn, turn)) : std::nullopt;
  const Origin origin = transformed(settings.origin, turn);
  const HeaderLines header = lines_of(
      {format == MeshFormat::kGltf ? kGltfFrame : settings.frame, from_scan, settings.stamp, {}, spawn, origin});
  std::string bytes;
  if (format == MeshFormat::kGltf) {
    std::vector<NamedMesh> meshes = settings.stand_ins;
    meshes.insert(meshes.begin(), {settings.name, mesh});
    for (NamedMesh& named : meshes) named.mesh = transformed(std::move(named.mesh), turn);
    bytes = glb_bytes(meshes, spawn, origin, header);
  } else {
    bytes = format == MeshFormat::kPly ? ply_bytes(mesh, origin, header) : obj_bytes(mesh, origin, header);
  }
  seal(bytes);
  write_file(path, bytes);
  return from_scan;
}

MeshOutputState inspect_mesh_output(const fs::path& path) {
  // What is not a regular file is left for the write to refuse.
  std::error_code failure;
  if (!fs::is_regular_file(path, failure) || fs::file_size(path, failure) == 0) return {MeshOrigin::kMissing, {}};
  try {
    const InputFile file(path);
    const MeshFormat format = format_of(file);
    const auto header = header_of(file, format);
    if (!header) return {MeshOrigin::kForeign, {}};
    const bool intact =
        is_sealed_with(file.bytes(), header->hash) ||
        (format == MeshFormat::kObj && is_sealed_with(with_plain_line_ends(file.bytes()), header->hash));
    if (!intact) return {MeshOrigin::kEdited, {}};
    return {header->stamp ? MeshOrigin::kCache : MeshOrigin::kDerived, header->stamp.value_or(CacheStamp{})};
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
    return {MeshOrigin::kForeign, {}};
  }
}

}  // namespace groundwork
