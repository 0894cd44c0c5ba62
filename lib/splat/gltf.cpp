// Gaussians in glTF, by the extension KHR_gaussian_splatting.
#include "groundwork/containers/gltf.h"

#include <set>

#include "decode.h"
#include "formats.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace {

constexpr std::string_view kExtension = "KHR_gaussian_splatting";
constexpr const char *kSrgb = "srgb_rec709_display", *kLinear = "lin_rec709_display";

std::string attribute_name(std::string_view name) { return std::string(kExtension) + ":" + std::string(name); }

std::string harmonic_name(int degree, int coefficient) {
  return attribute_name("SH_DEGREE_" + std::to_string(degree) + "_COEF_" + std::to_string(coefficient));
}

void refuse_compression(const JsonValue& owner) {
  const auto extensions = owner.find("extensions");
  if (!extensions) return;
  for (const std::string& name : extensions->keys()) {
    if (name.find("compression") != std::string::npos) {
      extensions->fail("the splats are compressed with " + quote(name) + ", which cannot be read; export them without");
    }
    if (name == kExtension) refuse_compression((*extensions)[name]);
  }
}

bool holds_splats(const JsonValue& primitive) {
  const JsonValue attributes = primitive["attributes"];
  const bool declared = primitive.has("extensions") && primitive["extensions"].has(kExtension);
  const bool current = attributes.has(attribute_name("SCALE")), draft = !current && attributes.has("_SCALE");
  if (!declared && !current && !draft) return false;
  refuse_compression(primitive);
  if (draft) attributes.fail("_SCALE and _ROTATION are from a draft of KHR_gaussian_splatting, which cannot be read");
  return true;
}

// Turns pairs of the vectors until all are at right angles. They then span the same ellipsoid (one-sided Jacobi).
void orthogonalise(std::array<Vec3, 3>& axes) {
  for (int step = 0; step < 18; ++step) {
    Vec3 &a = axes[step % 3], &b = axes[(step + 1) % 3];
    if (std::abs(dot(a, b)) <= 1e-5f * length(a) * length(b)) continue;
    const float angle = std::atan(2 * dot(a, b) / (dot(a, a) - dot(b, b))) / 2;
    const Vec3 turned = a * std::cos(angle) + b * std::sin(angle);
    b = b * std::cos(angle) - a * std::sin(angle);
    a = turned;
  }
}

// Whether it only turns, moves and scales evenly.
bool keeps_angles(const Transform& to_world) {
  const auto scale = static_cast<float>(to_world.scale());
  const Vec3 x = to_world.vector({1, 0, 0}) / scale, y = to_world.vector({0, 1, 0}) / scale;
  return scale > 0 && std::abs(length(x) - 1) < 1e-3f && std::abs(length(y) - 1) < 1e-3f &&
         length(cross(x, y) - to_world.vector({0, 0, 1}) / scale) < 1e-3f;
}

bool is_turned(const Transform& to_world) {
  return normalized(to_world.vector({1, 0, 0})) != Vec3{1, 0, 0} ||
         normalized(to_world.vector({0, 1, 0})) != Vec3{0, 1, 0} ||
         normalized(to_world.vector({0, 0, 1})) != Vec3{0, 0, 1};
}

void place(Splats& splats, const Transform& to_world) {
  if (to_world == Transform{}) return;
  if (splats.sh_degree > 0 && is_turned(to_world) && keeps_angles(to_world)) {
    splats = transformed(std::move(splats), to_world);
    return;
  }
  for_each_splat(splats.size(), [&](std::size_t i) {
    // Relative to the largest sigma and never zero, so that flat and tiny splats keep their directions.
    const Vec3 sigma = splats.sigmas[i];
    const float largest = std::max({sigma.x, sigma.y, sigma.z, 1e-30f});
    std::array<Vec3, 3> axes = rotated_axes(splats.rotations[i]);
    for (int k = 0; k < 3; ++k) axes[k] = to_world.vector(axes[k]) * std::max(sigma[k] / largest, 1e-6f);
    orthogonalise(axes);
    const Vec3 x = normalized(axes[0]), y = normalized(axes[1]);
    splats.means[i] = to_world.point(splats.means[i]);
    splats.sigmas[i] = Vec3{length(axes[0]), length(axes[1]), length(axes[2])} * largest;
    splats.rotations[i] = unit_quat(quat_from_axes({x, y, cross(x, y)}));
  });
  // Harmonics can't follow a mirror or a shear, and would light the wrong side.
  if (is_turned(to_world)) {
    splats.sh.clear();
    splats.sh_degree = 0;
  }
}

// The extension forbids negative scales, but earlier writers stored logarithms, as PLY does. A few are a slip.
bool are_logarithms(const std::vector<float>& scales) {
  return 100 * static_cast<std::size_t>(std::ranges::count_if(scales, [](float scale) { return scale < 0; })) >
         scales.size();
}

std::string property_of(const JsonValue& primitive, const char* key, const char* fallback) {
  const auto extension = primitive.has("extensions") ? primitive["extensions"].find(kExtension) : std::nullopt;
  return extension && extension->has(key) ? (*extension)[key].string() : fallback;
}

// Every other format holds sRGB. Harmonics follow the curve's slope at the base colour.
void convert_to_srgb(Splats& splats) {
  constexpr float kKnee = 0.0031308f;
  const std::size_t per_splat = splats.sh_per_splat();
  for_each_splat(splats.dc.size(), [&](std::size_t i) {
    for (int channel = 0; channel < 3; ++channel) {
      const float linear = 0.5f + kShDegree0 * splats.dc[i][channel];
      const float power = 1.055f * std::pow(std::max(linear, kKnee), 1 / 2.4f);
      splats.dc[i][channel] = ((linear > kKnee ? power - 0.055f : 12.92f * linear) - 0.5f) / kShDegree0;
      for (std::size_t k = 0; k < per_splat; ++k)
        splats.sh[i * per_splat + k][channel] *= power / (2.4f * std::max(linear, kKnee));
    }
  });
}

std::vector<std::uint32_t> listed_splats(GltfFile& gltf, const JsonValue& indices, std::size_t count) {
  std::vector<std::uint32_t> listed = gltf.indices(indices);
  for (const std::uint32_t index : listed) {
    if (index >= count) indices.fail("index " + with_commas(index) + " is out of range");
  }
  return listed;
}

Splats read_primitive(GltfFile& gltf, const JsonValue& attributes, SplatDetail detail) {
  const std::vector<float> means = gltf.floats(attributes["POSITION"], 3);
  const std::size_t count = means.size() / 3;
  check_count(count, attributes.file());
  const auto rows = [&](const std::string& name, int components) {
    std::vector<float> values = gltf.floats(attributes[name], components);
    if (values.size() != count * components) attributes[name].fail("its count differs from that of POSITION");
    return values;
  };
  const auto vec3 = [](const std::vector<float>& v, std::size_t i) {
    return Vec3{v[3 * i], v[3 * i + 1], v[3 * i + 2]};
  };
  const std::vector<float> sigmas = rows(attribute_name("SCALE"), 3), turns = rows(attribute_name("ROTATION"), 4);
  const std::vector<float> opacities = rows(attribute_name("OPACITY"), 1);
  int sh_degree = 0;
  while (sh_degree < kMaxShDegree && attributes.has(harmonic_name(sh_degree + 1, 0))) ++sh_degree;

  const bool is_logarithmic = are_logarithms(sigmas);
  Splats splats = allocate_splats(count, detail, sh_degree);
  for_each_splat(count, [&](std::size_t i) {
    splats.means[i] = vec3(means, i);
    splats.sigmas[i] = is_logarithmic ? exp_of(vec3(sigmas, i)) : abs_of(vec3(sigmas, i));
    splats.rotations[i] = unit_quat({turns[4 * i + 3], turns[4 * i], turns[4 * i + 1], turns[4 * i + 2]});
    splats.opacities[i] = std::max(opacities[i], 0.0f);
  });
  if (detail == SplatDetail::kGeometry) return splats;

  if (attributes.has(harmonic_name(0, 0))) {
    const std::vector<float> dc = rows(harmonic_name(0, 0), 3);
    for (std::size_t i = 0; i < count; ++i) splats.dc[i] = vec3(dc, i);
  } else if (const auto fallback = attributes.find("COLOR_0")) {
    const int width = gltf.json()["accessors"].at(fallback->whole())["type"].string() == "VEC4" ? 4 : 3;
    const std::vector<float> rgb = rows("COLOR_0", width);
    for (std::size_t i = 0; i < count; ++i) {
      splats.dc[i] = dc_of_colour({rgb[width * i], rgb[width * i + 1], rgb[width * i + 2]});
    }
  }
  for (int degree = 1, k = 0; degree <= splats.sh_degree; ++degree) {
    for (int coefficient = 0; coefficient <= 2 * degree; ++coefficient, ++k) {
      const std::vector<float> values = rows(harmonic_name(degree, coefficient), 3);
      for (std::size_t i = 0; i < count; ++i) splats.sh[i * splats.sh_per_splat() + k] = vec3(values, i);
    }
  }
  return splats;
}

Splats read_scene(GltfFile& gltf, const InputFile& file, const SplatReadSettings& settings) {
  Splats scene;
  bool found = false;
  for (const GltfPrimitive& primitive : gltf.primitives()) {
    if (!holds_splats(primitive.json)) continue;
    found = true;
    Splats splats = read_primitive(gltf, primitive.json["attributes"], settings.detail);
    if (property_of(primitive.json, "colorSpace", kSrgb) == kLinear) convert_to_srgb(splats);
    const auto indices = primitive.json.find("indices");
    const auto listed = indices ? listed_splats(gltf, *indices, splats.size()) : std::vector<std::uint32_t>{};
    // Nodes and indices can repeat one primitive without end.
    std::uint64_t stored_bytes = file.bytes().size();
    for (const auto& buffer : gltf.buffer_files()) stored_bytes += std::filesystem::file_size(buffer);
    const std::uint64_t total = scene.size() + (indices ? listed.size() : splats.size());
    check_count(total, file.path());
    check_expansion(stored_bytes, total * (2 * sizeof(Vec3) + sizeof(Quat) + sizeof(float)), file.path());
    if (indices) splats = subset(splats, listed);
    place(splats, translation_by(-settings.origin) * primitive.to_world);
    append(scene, std::move(splats));
  }
  if (!found)
    refuse(file.path(), "is a mesh or a plain point cloud, not Gaussian splats: it has no KHR_gaussian_splatting");
  return scene;
}

}  // namespace

bool has_gltf_splats(const InputFile& file) {
  if (file.bytes().find(kExtension) == std::string_view::npos) return false;
  return std::ranges::any_of(GltfFile(file.bytes(), file.path()).primitives(), holds_splats, &GltfPrimitive::json);
}

Splats read_gltf_splats(const InputFile& file, const SplatReadSettings& settings) {
  GltfFile gltf(file.bytes(), file.path());
  return read_scene(gltf, file, settings);
}

std::vector<Vec3> survey_gltf_splats(const InputFile& file, std::vector<std::string>& warnings) {
  constexpr std::size_t kSamples = 64;  // of each primitive
  GltfFile gltf(file.bytes(), file.path());
  std::vector<Vec3> sample;
  std::set<std::string> notes, seen;
  for (const GltfPrimitive& primitive : gltf.primitives()) {
    if (!holds_splats(primitive.json)) continue;
    const JsonValue attributes = primitive.json["attributes"];
    if (attributes.has(harmonic_name(1, 0)) && is_turned(primitive.to_world) && !keeps_angles(primitive.to_world))
      notes.insert(
          "a node mirrors or shears its splats, so they keep only their base colour; to keep all, apply the transform "
          "before you export it");
    if (!seen.insert(primitive.json.text()).second) continue;
    const std::vector<float> means = gltf.floats(attributes["POSITION"], 3);
    for (std::size_t i = 0; i < kSamples && !means.empty(); ++i) {
      const float* mean = &means[3 * (i * (means.size() / 3) / kSamples)];
      sample.push_back(primitive.to_world.point({mean[0], mean[1], mean[2]}));
    }
    if (are_logarithms(gltf.floats(attributes[attribute_name("SCALE")], 3)))
      notes.insert(
          "SCALE has negative values, so it is taken for logarithms, as earlier writers stored it; to be sure, export "
          "it again with a current one");
    if (const std::string space = property_of(primitive.json, "colorSpace", kSrgb); space != kSrgb) {
      notes.insert("its colorSpace is " + quote(space) +
                   (space == kLinear
                        ? ", so each splat's colour is converted to sRGB, in which splats blend a little differently"
                        : ", which is unknown, and is taken for sRGB") +
                   "; to avoid that, export it as " + kSrgb);
    }
    if (const std::string kernel = property_of(primitive.json, "kernel", "ellipse"); kernel != "ellipse")
      notes.insert("its kernel is " + quote(kernel) +
                   ", and its splats are taken for plain Gaussians; to avoid that, export it with the kernel ellipse");
  }
  for (const std::string& note : notes) warnings.push_back(file.path().string() + ": " + note);
  return sample;
}

Paths gltf_buffer_files(const InputFile& file, SplatDetail detail) {
  GltfFile gltf(file.bytes(), file.path());
  const std::vector<JsonValue> buffers = gltf.json().items_of("buffers");
  // Which of them hold splats shows only by reading.
  if (std::any_of(buffers.begin(), buffers.end(), [](const JsonValue& buffer) { return buffer.has("uri"); })) {
    read_scene(gltf, file, {detail});
  }
  return gltf.buffer_files();
}

}  // namespace groundwork::splat_io
