#include "groundwork/build/depfile.h"
#include "groundwork/build/stamp.h"
#include "groundwork/chunks/query.h"
#include "groundwork/chunks/simulate.h"
#include "groundwork/chunks/source.h"
#include "groundwork/chunks/split.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/containers/glb_writer.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/image/png.h"
#include "groundwork/lod/manifest.h"
#include "groundwork/mesh/edits.h"
#include "groundwork/model/model.h"
#include "groundwork/physics/files.h"
#include "groundwork/samples/terrain.h"
#include "targets.h"
#include "web/fix_files.h"

namespace groundwork::fuzz {
namespace {

using Reader = void (*)(const Path&);

void require_sound(const Mesh& mesh) {
  for (const Triangle& triangle : mesh.triangles) {
    for (const std::uint32_t corner : triangle) {
      require(corner < mesh.vertices.size() && is_finite(mesh.vertices[corner]), "corners are finite vertices");
    }
  }
}

void read_as_mesh(const Path& path) {
  inspect_mesh_output(path);
  find_collision(path);
  require_sound(read_mesh(path).mesh);
  require_sound(read_local_mesh(path).mesh);
}

void read_as_model(const Path& path) {
  const Model model(path);
  Geometry fewer = model.geometry();
  for (Primitive& primitive : fewer) {
    require_sound(primitive);
    for (const VertexAttribute& attribute : primitive.attributes) {
      require(attribute.values.size() == primitive.vertices.size() * attribute.components, "attributes are whole");
    }
    primitive.triangles.resize(primitive.triangles.size() / 2);
  }
  model.base_colours();
  require_sound(model.posed(model.geometry()));
  model.to_glb(fewer);
  model.to_glb_with_msft_lod({model.geometry(), fewer}, {0.5, 0.1});
  model.to_glb_with_lod_nodes({model.geometry(), fewer});
}

void read_second_level(const Path& path) {
  const Model model(path, 1);
  require_sound(model.posed(model.geometry()));
}

void read_lci(const Path& path) {
  is_own_lci(path);
  const LciFile file(path);
  require_sound(unpack(file));
  cast_ray(file, {{-1, 0.5f, 3}, {1, 1, -0.5f}});
  touch_sphere(file, {2, 2, 0}, 3);
  find_ground(file, {1, 1, kInfinity});
  file.verify();
}

Sample file_for(Reader read, const std::string& name, const std::string& bytes, Files fixed = {}) {
  return {{{name, bytes}}, [=](const Path& folder) { read(folder / name); }, std::move(fixed)};
}

Sample glb_for(Reader read, const std::string& glb) {
  const GlbChunks chunks = split_glb(glb, "a.glb");
  return {{{"a.json", std::string(chunks.json)}, {"b.bin", std::string(chunks.binary)}},
          [=](const Path& folder) { read(folder / "a.glb"); },
          {},
          [](Files parts) {
            return Files{{"a.glb", join_glb({parts["a.json"], parts["b.bin"]})}};
          }};
}

std::string own_mesh(const std::string& name) {
  MeshWriteSettings settings;
  settings.frame = Frame{{0, -1, 0}, 0.5};
  settings.stamp = CacheStamp{"key", "a note"};
  return written(name, [&](const Path& path) { write_mesh(path, samples::make_terrain(4, 1), settings); });
}

// A quad with a skin, a morph target, a texture, a sparse accessor, and a buffer in a URI.
constexpr const char* kRiggedGltf = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0,1,3]}],
"nodes":[{"name":"a","mesh":0,"skin":0},{"children":[2],"rotation":[0,0,0,1],"scale":[1,2,1]},{"translation":[0,1,0]},
{"mesh":1,"matrix":[1,0,0,0,0,1,0,0,0,0,1,0,2,0,0,1]}],"skins":[{"joints":[1,2],"inverseBindMatrices":5}],
"meshes":[{"weights":[0.5],"primitives":[{"indices":1,"material":0,"targets":[{"POSITION":6}],
"attributes":{"POSITION":0,"NORMAL":0,"TEXCOORD_0":2,"JOINTS_0":3,"WEIGHTS_0":4}}]},
{"primitives":[{"mode":5,"attributes":{"POSITION":0}},{"mode":1,"attributes":{"POSITION":6}}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorFactor":[1,1,1,1],"baseColorTexture":{"index":0,"texCoord":0,
"extensions":{"KHR_texture_transform":{"offset":[0,1],"scale":[2,2]}}}}}],"textures":[{"source":0}],
"images":[{"uri":"a%20b.png"},{"bufferView":1,"mimeType":"image/png"}],
"animations":[{"channels":[{"sampler":0,"target":{"node":0,"path":"weights"}}],"samplers":[{"input":7,"output":7}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":4,"type":"VEC3"},
{"bufferView":1,"componentType":5121,"count":6,"type":"SCALAR"},
{"bufferView":0,"byteOffset":4,"componentType":5123,"normalized":true,"count":4,"type":"VEC2"},
{"componentType":5121,"count":4,"type":"VEC4"},{"bufferView":2,"componentType":5126,"count":4,"type":"VEC4"},
{"bufferView":2,"componentType":5126,"count":2,"type":"MAT4"},
{"componentType":5126,"count":4,"type":"VEC3","sparse":{"count":2,"indices":{"bufferView":1,"componentType":5121},
"values":{"bufferView":2}}},{"bufferView":2,"componentType":5126,"count":2,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":48,"byteStride":12},{"buffer":1,"byteLength":6},
{"buffer":0,"byteOffset":48,"byteLength":128}],
"buffers":[{"uri":"b.bin","byteLength":176},{"uri":"data:application/octet-stream;base64,AAECAgED","byteLength":6}]})";

Sample rigged_for(Reader read) {
  std::vector<float> numbers{0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
  for (int i = 0; i < 32; ++i) numbers.push_back(i % 16 % 5 == 0 ? 1 : 0);
  Sample sample = file_for(read, "a.gltf", kRiggedGltf, {{"a b.png", encode_png(Image(2, 2))}});
  sample.parts["b.bin"].assign(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(float));
  return sample;
}

constexpr const char* kObj =
    "# a comment\nmtllib a.mtl\no thing\nv 0 0 0\nv 1 0 0 1\nv 1 1 0 0.5 0.5 0.5\nv 0.5 0.2 \\\n0\nv 0 1 0\nvt 0 0\n"
    "vn 0 0 1\nusemtl red\ns 1\nf 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1\ng more\nf -1//1 -2//1 -4//1\nl 1 2\n";
constexpr const char* kAsciiPly =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty double y\nproperty short z\n"
    "property uchar red\nproperty uchar green\nproperty uchar blue\nproperty float s\nproperty float t\n"
    "element face 2\nproperty uchar flags\nproperty list uchar int vertex_indices\nend_header\n"
    "0 0 0 1 2 3 0 0\n1 0 0 1 2 3 0 1\n1 1 0 1 2 3 1 0\n0 1 1 1 2 3 1 1\n0 4 0 1 2 3\n1 3 2 1 0\n";

constexpr const char* kMtl =
    "# a comment\nnewmtl red\nKd 1 .5 0\nKe 0 0 1\nNs 250\nd 0.5\nmap_Kd -s 2 2 1 -o 0 1 -clamp on a b.png\n"
    "map_d a b.png\nnorm \"maps\\n.png\"\nbump -bm 2 b.png\nnewmtl \xe9\nTr 0.2\n";
constexpr const char* kTextStl =
    "solid a\nfacet normal 0 0 1\n outer loop\n  vertex 0 0 0\n  vertex 1e0 0 0\n  vertex .5 1 0\n  vertex 0 1 0\n"
    " endloop\nendfacet\nendsolid a\nSOLID b\nFACET NORMAL 0 0 0 OUTER LOOP VERTEX 500000 4000000 0\n"
    "VERTEX 500001 4000000 0 VERTEX 500000 4000001 0 ENDLOOP ENDFACET ENDSOLID\n";

std::string binary_stl() {
  std::string bytes = "solid COLOR=\x10\x20\x30\xff";
  bytes.resize(80);
  bytes += bytes_of_one(std::uint32_t{2});
  for (const float z : {0.f, 1.f})
    bytes.append(bytes_of_one(std::array<Vec3, 4>{{{0, 0, 1}, {0, 0, z}, {1, 0, z}, {0, 1, z}}})).append("\x1f\x04");
  return bytes;
}

constexpr const char* kEdits = R"({"version":1,"clips":[
{"name":"a","keep":"inside","box":{"centre":[2,2,0],"size":[3,3,9],"rotation_degrees":[0,0,15]}},
{"keep":"outside","sphere":{"centre":[1,1,0],"radius":0.5}},
{"keep":"outside","cylinder":{"from":[3,1,-3],"to":[3,1,3],"radius":0.4}},{"section":{"point":[0,0,2.4],"normal":[0,0,1]}}],
"blockers":[{"box":{"centre":[5,0,1],"size":[0.05,2,2],"rotation_xyzw":[0,0,0,1]}},{"sphere":{"centre":[0,0,0],"radius":1}}],
"proxies":[{"file":"ramp.obj","position":[2,1,0],"rotation_degrees":[0,0,90],"scale":2}]})";

void read_and_apply_edits(const Path& path) {
  Edits edits;
  read_edits(path, edits);
  fingerprint(edits);
  require_sound(edited({{{0.9f, 0.9f, 0}, {1.6f, 0.9f, 0}, {0.9f, 1.6f, 0}}, {{0, 1, 2}}}, edits));
}

std::string manifest() {
  LodManifest manifest;
  manifest.layout = "split";
  manifest.bounds = {{0, 0, 0}, {1, 2, 3}};
  manifest.levels = {{"a.glb", 100, {}, {}, 0}, {"b.glb", 10, {0.01, 0.02, 0.03}, 31.5, 0}};
  set_distances(manifest);
  return to_json(manifest);
}

void read_and_select(const Path& path) {
  const LodManifest manifest = read_manifest(path);
  require(select_level(manifest, 10) <= manifest.levels.size(), "a level exists");
  to_json(manifest);
}

std::string stamp_of(const std::string& output) {
  return written("." + output + ".stamp.json", [&](const Path& path) {
    build::Stamp stamp(path.parent_path() / output);
    stamp.add_inputs({path.parent_path() / "gone \xc3\xa9.ply"}, {});
    stamp.report = {{"triangles", 4}};
    OutputGroup files;
    write_file(path.parent_path() / output, kObj);
    stamp.write(files);
    files.commit();
  });
}

// It names files, which are not opened here: they could be any on this machine.
void read_stamp(const Path& path) {
  build::Stamp::outputs_in(path);
  const std::optional<build::Stamp> stamp = build::Stamp::read(path.parent_path() / "a.obj");
  if (!stamp) throw Error(ErrorKind::kBadInput, "is stale", path);
  stamp->input_paths();
}

void read_depfile(const Path& path) { build::claim_depfile({.depfile = path}); }

constexpr const char* kFixes = R"({"up":[0,0.6,0.8],"metres_per_unit":2,"spawn":{"position":[1,2,0],"heading":[1,0,0]},
"clips":[{"keep":"outside","sphere":{"centre":[0,0,0],"radius":1}}],"blockers":[{"box":{"centre":[0,0,0],"size":[1,2,3]}}]})";

// A draft holds what the page of `view` sends.
void read_draft(const Path& path) {
  jobs::FixFiles files(path.parent_path() / "a.ply", jobs::Json::object());
  files.load_draft();
  require(files.draft().at("values").at("clips").is_array(), "a draft has its lists");
}

constexpr const char* kBody = R"({"version":1,"simulate":true,"mobility":"movable","mass_kg":2,"inertia_scale":[1,2,1],
"centre_of_mass_offset_m":[0,0,0.1],"material":{"density_kg_m3":700,"friction":0.4,"restitution":0.1},
"shape_materials":{"0":{"density_kg_m3":7800}},"gravity":{"kind":"box","centre_m":[0,0,0],"size_m":[4,4,4]},
"linear_damping":0.1,"position_iterations":4,"dominance_group":3,"collision":{"preset":"Mine","enabled":"both",
"responses":{"Camera":"ignore"},"custom_channels":[{"name":"Hair","trace":false,"default_response":"overlap"}],
"custom_presets":[{"name":"Mine","enabled":"query","object_type":"Hair","responses":{"Pawn":"block"}}]}})";

Sample physics_file(const std::vector<ShapeGeometry>& shapes) {
  Body body;
  for (const ShapeGeometry& geometry : shapes) body.shapes.push_back({geometry, "bone"});
  body.properties.shape_materials["0"].density_kg_m3 = 500;
  const auto read = [](const Path& path) {
    const Body found = read_physics_file(path);
    for (const Shape& shape : found.shapes) require_sound(mesh_of(shape.geometry));
    require(to_physics_json(found).find("\"mass_kg\": null") == std::string::npos, "a body has a mass");
  };
  return file_for(read, "a.physics.json", to_physics_json(body));
}

}  // namespace

Samples physics_samples() {
  const std::vector<Vec3> corners{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
  return {
      file_for([](const Path& path) { filter_of(read_body_properties(path)); }, "a.body.json", kBody),
      physics_file({BoxShape{{}, {1, 2, 3}, {}}, SphereShape{{9, 0, 0}, 1}, CapsuleShape{{0, 9, 0}, {0, 9, 1}, 0.5f}}),
      physics_file({make_hull(corners).value_or(HullShape{})}), physics_file({MeshShape{samples::make_terrain(4, 1)}})};
}

Samples gltf_samples() {
  const test::TempDir folder;
  const Sample rigged = rigged_for(read_as_model);
  test::write_files(folder.path(), rigged.parts);
  const Model model(folder / "a.gltf");
  const std::vector<Geometry> levels(2, model.geometry());
  const std::string glb = own_mesh("a.glb");
  GltfFile plain(glb, "a.glb");
  const std::vector<std::string> views = view_bytes_of(plain);
  GlbWriter compressed(GltfJson::parse(plain.json().text()), views);
  compressed.compress();
  return {rigged,
          glb_for(read_as_mesh, compressed.finish()),
          rigged_for(read_as_mesh),
          file_for(read_as_mesh, "a.glb", own_mesh("a.glb")),
          glb_for(read_as_mesh, own_mesh("a.glb")),
          glb_for(read_second_level, model.to_glb_with_msft_lod(levels, {0.5, 0.1})),
          glb_for(read_second_level, model.to_glb_with_lod_nodes(levels)),
          glb_for(read_all_splats, test::encode_glb(test::random_splats(3, 1, 1), R"("scale":[2,2,2],)"))};
}

Samples mesh_samples() {
  Sample with_materials = file_for(read_as_model, "a.obj", kObj, {{"a b.png", encode_png(Image(2, 2))}});
  with_materials.parts["a.mtl"] = kMtl;
  return {file_for(read_as_mesh, "a.ply", own_mesh("a.ply")), file_for(read_as_mesh, "a.obj", own_mesh("a.obj")),
          file_for(read_as_mesh, "a.ply", kAsciiPly),         file_for(read_as_mesh, "a.obj", kObj),
          file_for(read_as_model, "a.ply", kAsciiPly),        with_materials};
}

Samples stl_samples() {
  return {file_for(read_as_mesh, "a.stl", kTextStl), file_for(read_as_mesh, "a.stl", binary_stl()),
          file_for(read_as_model, "a.stl", kTextStl), file_for(read_as_model, "a.stl", binary_stl())};
}

Samples lci_samples() {
  const auto lci = [](int quads_across, float cell_m) {
    const Mesh mesh = samples::make_terrain(4, quads_across);
    return written("a.lci", [&](const Path& path) { write_lci(path, split_mesh(mesh, grid_around(mesh, cell_m))); });
  };
  Sample scene = file_for([](const Path& path) { read_scene_grid(path); }, "a.lcc",
                          R"({"totalLevel":2,"cellLengthX":30,"cellLengthY":30,
                              "boundingBox":{"min":[-1,-2,-3],"max":[50,40,3]},})");
  scene.parts["index.bin"] = test::encode_lcc(test::random_splats(7, 0, 1))["index.bin"];
  return {file_for(read_lci, "a.lci", lci(1, 3)), file_for(read_lci, "a.lci", lci(3, 30)), scene};
}

Samples document_samples() {
  return {file_for(read_and_apply_edits, "edits.json", kEdits, {{"ramp.obj", kObj}}),
          file_for([](const Path& path) { read_camera_path(path); }, "path.json",
                   R"({"version":1,"points":[{"position":[0,0,2]},{"position":[500,40,2],"teleport":true}]})"),
          file_for(read_and_select, "a.lod.json", manifest()),
          file_for(read_draft, ".a.draft.json",
                   std::string(R"({"version":1,"base":{"revision":"0","values":{}},"values":)") + kFixes + "}"),
          file_for(read_depfile, "a.d", "a.ply: \\\n  a\\ b.spz \\\n  .\na\\ b.spz:\n"),
          file_for(read_stamp, ".a.obj.stamp.json", stamp_of("a.obj"), {{"a.obj", kObj}})};
}

}  // namespace groundwork::fuzz
