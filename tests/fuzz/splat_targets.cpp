#include "groundwork/splat/read.h"
#include "targets.h"

namespace groundwork::fuzz {
namespace {

using namespace test;

Sample splats_in(const std::string& entry, Files parts, Files fixed = {}, std::function<Files(Files)> pack = {}) {
  return {std::move(parts), [entry](const Path& folder) { read_all_splats(folder / entry); }, std::move(fixed),
          std::move(pack)};
}

Sample splat_file(const std::string& name, const std::string& bytes) { return splats_in(name, {{name, bytes}}); }

std::string ascii_ply(const std::string& colour_and_opacity, const std::string& values) {
  std::string text =
      "ply\r\nformat ascii 1.0\r\ncomment SplatRenderMode: 2dgs\r\nelement camera 1\r\nproperty list uchar int ids\r\n"
      "element vertex 2\r\n";
  for (const char* name : {"x", "y", "z", "scale_0", "scale_1", "rot_0", "rot_1", "rot_2", "rot_3"}) {
    text += std::string("property double ") + name + "\r\n";
  }
  const std::string row = "0.5 -1 2e0 -3 -4 1 0 0 0 " + values + "\r\n";
  return text + colour_and_opacity + "end_header\r\n2 7 8\r\n" + row + row;
}

}  // namespace

void read_all_splats(const Path& path) {
  holds_splats(path);
  const SplatReadSettings settings{SplatDetail::kHarmonics, 0, splat_facts({path}).origin};
  splat_source_files({path}, settings);
  const Splats splats = read_splats({path}, settings).splats;
  const std::size_t count = splats.size();
  require(splats.sigmas.size() == count && splats.rotations.size() == count && splats.opacities.size() == count &&
              splats.dc.size() == count && splats.sh.size() == count * splats.sh_per_splat(),
          "the arrays of Splats are equally long");
  for (std::size_t i = 0; i < std::min<std::size_t>(count, 100); ++i) {
    const Quat q = splats.rotations[i];
    require(is_finite(splats.means[i]) && is_finite(splats.sigmas[i]), "splats are finite");
    require(splats.opacities[i] >= 0 && min(splats.sigmas[i], {}) == Vec3{}, "opacities and sigmas are from 0");
    require(std::abs(q.w * q.w + q.x * q.x + q.y * q.y + q.z * q.z - 1) < 0.01f, "rotations have unit length");
  }
}

Samples splat_ply_samples() {
  std::string big_endian = encode_ply(random_splats(2, 0, 4));
  big_endian.replace(big_endian.find("little"), 6, "big");
  return {splat_file("a.ply", encode_ply(random_splats(3, 1, 1))),
          splat_file("a.ply", encode_compressed_ply(random_splats(5, 1, 2))),
          splat_file("a.ply", ascii_ply("property uchar red\nproperty uchar green\nproperty uchar blue\n"
                                        "property float opacity_linear\n",
                                        "255 0 9 0.5")),
          splat_file("a.ply", big_endian)};
}

Samples packed_splat_samples() {
  const Splats splats = random_splats(18, 1, 1);
  Samples samples{splat_file("a.spz", gzip(encode_spz(splats, 2))), splat_file("a.splat", encode_dot_splat(splats)),
                  splats_in("a.spz", {{"plain", encode_spz(splats, 3)}}, {}, [](Files parts) {
                    return Files{{"a.spz", gzip(parts["plain"])}};
                  })};
  for (const int version : {1, 2, 3, 4}) samples.push_back(splat_file("a.spz", encode_spz(splats, version)));
  std::string with_tree = encode_spz(splats, 3) + '\2' + std::string(6 * splats.size() - 1, '\0');
  with_tree[14] = '\x80';
  samples.push_back(splat_file("a.spz", with_tree));
  // Most of a .ksplat is padding, where changes would be wasted.
  for (const int level : {0, 1, 2}) {
    const std::string file = encode_ksplat(splats, level);
    const Files parts{{"head", file.substr(0, 64)},
                      {"section 0", file.substr(4096, 64)},
                      {"section 1", file.substr(5120, 64)},
                      {"body", file.substr(6144)}};
    samples.push_back(splats_in("a.ksplat", parts, {}, [](Files pieces) {
      pieces["head"].resize(4096), pieces["section 0"].resize(1024), pieces["section 1"].resize(1024);
      return Files{{"a.ksplat", pieces["head"] + pieces["section 0"] + pieces["section 1"] + pieces["body"]}};
    }));
  }
  return samples;
}

Samples splat_scene_samples() {
  const Splats splats = random_splats(8, 1, 1);
  const auto loose_sog = [&](int version) {
    Files images = encode_sog(splats, version);
    const Files meta{{"meta.json", images.extract("meta.json").mapped()}};
    return splats_in("meta.json", meta, images);
  };
  const Files sog = encode_sog(splats, 2);
  const Files parts{{"a.ply", encode_ply(splats)}, {"data/b.spz", encode_spz(splats, 3)}};
  const std::string pixels(256, '\xfc');
  return {
      splats_in("lod-meta.json", {{"lod-meta.json", R"({"version":1,"lodLevels":2,"filenames":["a.ply","data/b.spz"],
              "tree":{"children":[{"lods":{"0":{"file":0,"offset":1,"count":7},"1":{"file":0,"offset":0,"count":1}}},
              {"lods":{"0":{"file":1,"offset":0,"count":8}}}]}})"}},
                parts),
      splats_in("a.lcc2", {{"a.lcc2", R"({"totalLevels":2,"root":{"splatFiles":["a.ply","data\\b.spz",],"child":{
              "0":{"data":{"3dgs":{"name":0,"start":3,"count":2}},"child":[
              {"data":{"3dgs":{"name":0,"start":0,"count":8}}},{"data":{"3dgs":{"name":1,"start":2,"count":5}}}]}}}})"}},
                parts),
      splats_in("a.lcc2",
                {{"a.lcc2", R"({"lod_level":1,"root":{"files":["/a"],"child":[{"data":{"3dgs":{"name":0}}}]}})"}},
                {{"a.sog", zip(sog, false)}}),
      splats_in("scene.lcc", encode_lcc(random_splats(7, 3, 2))),
      loose_sog(1),
      loose_sog(2),
      splat_file("a.sog", zip(encode_sog(splats, 1), true)),
      splats_in("a.sog", {{"meta.json", encode_sog(splats, 1)["meta.json"]}, {"q", pixels}, {"labels", {}}}, {},
                [sog](Files changed) {
                  Files members = sog;
                  members["meta.json"] = changed["meta.json"];
                  for (const char* image : {"q", "labels"}) {
                    changed[image].resize(256);
                    members[image] = webp(changed[image], 8);
                  }
                  return Files{{"a.sog", zip(members, false)}};
                })};
}

}  // namespace groundwork::fuzz
