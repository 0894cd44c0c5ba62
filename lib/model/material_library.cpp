#include "material_library.h"

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"

namespace groundwork::model_io {
namespace {
namespace fs = std::filesystem;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

// Takes up to `most` from the front of `words`.
std::vector<double> take_numbers(std::string_view& words, std::size_t most) {
  std::vector<double> numbers;
  for (std::string_view rest = words; numbers.size() < most; words = rest) {
    const std::optional<double> number = parse_number(take_word(rest));
    if (!number) break;
    numbers.push_back(std::clamp(*number, -1e30, 1e30));
  }
  return numbers;
}

// As Windows and some exporters write it.
std::string plain_path(std::string_view text) {
  if (text.size() > 1 && text.starts_with('"') && text.ends_with('"')) text = text.substr(1, text.size() - 2);
  std::string path(text);
  std::replace(path.begin(), path.end(), '\\', '/');
  return path;
}

}  // namespace

void MaterialLibrary::read(std::string names, const fs::path& model) {
  names = plain_path(names);
  if (names.empty() || !libraries_.insert(names).second) return;
  const fs::path folder = model.parent_path();
  // One name with spaces in it, or several names.
  std::vector<fs::path> files;
  for (std::string_view rest = names; !trimmed(rest).empty();) files.emplace_back(take_word(rest));
  if (is_file(folder / names) || !is_file(folder / files.front())) files = {names};
  for (const fs::path& named : files) {
    // The path may be that on the artist's machine, and the files may have been renamed together.
    const std::array tried{named, named.filename(), model.filename().replace_extension(".mtl")};
    const auto found = std::ranges::find_if(
        tried, [&](const fs::path& name) { return is_file(data_.files.emplace_back(folder / name)); });
    if (found != tried.end()) {
      read_file(folder / *found, found->parent_path());
      continue;
    }
    data_.warnings.push_back(
        (folder / named).string() +
        ": the material library is missing, so its materials are plain; put it there, and run the command again");
  }
}

void MaterialLibrary::read_file(const fs::path& file, const fs::path& folder) {
  const InputFile input(file);
  Material* material = nullptr;
  for (std::string_view text = without_bom(input.bytes()); !text.empty();) {
    std::string_view line = take_line(text);
    line = line.substr(0, line.find("# "));
    const std::string keyword = to_lower(take_word(line));
    if (keyword == "newmtl") {
      material = &(materials_[std::string(trimmed(line))] = {file, folder, {}});
    } else if (material != nullptr && !trimmed(line).empty()) {
      material->statements[keyword] = trimmed(line);
    }
  }
}

// Options come first, and then a file's name, which may have spaces in it.
GltfJson MaterialLibrary::add_texture(std::string_view statement, const fs::path& folder) {
  std::vector<double> scale, offset;
  for (std::string_view rest = statement; rest.starts_with('-');) {
    const std::string_view option = take_word(rest);
    const std::vector<double> numbers = take_numbers(rest, 3);
    if (numbers.empty()) take_word(rest);
    if (rest = trimmed(rest); rest.empty()) break;
    if (option == "-s") scale = numbers;
    if (option == "-o") offset = numbers;
    statement = rest;
  }
  const std::string uri = percent_encoded((folder / plain_path(statement)).string(), [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '.' || byte == '/';
  });
  if (!textures_.contains(uri))
    textures_[uri] = writer_.append("textures", {{"source", writer_.append("images", {{"uri", uri}})}});
  GltfJson texture{{"index", textures_[uri]}};
  scale.resize(2, 1);
  offset.resize(2, 0);
  if (scale != std::vector{1.0, 1.0} || offset != std::vector{0.0, 0.0}) {
    // glTF's textures run downward.
    texture["extensions"]["KHR_texture_transform"] = {{"scale", scale},
                                                      {"offset", {offset[0], 1 - scale[1] - offset[1]}}};
    writer_.document()["extensionsUsed"] = GltfJson::array({"KHR_texture_transform"});
  }
  return texture;
}

GltfJson MaterialLibrary::convert(const Material& material) {
  std::map<std::string, std::string> left = material.statements;
  const auto take = [&](const char* keyword) {
    const auto statement = left.extract(keyword);
    return statement.empty() ? std::string() : statement.mapped();
  };
  const auto numbers = [&](const char* keyword, std::size_t count, double fallback) {
    const std::string text = take(keyword);
    std::string_view words = text;
    std::vector<double> values = take_numbers(words, count);
    values.resize(count, values.empty() ? fallback : double{values.front()});
    return values;
  };
  const std::string picture = take("map_kd"), glow = take("map_ke");
  std::vector<double> colour = numbers("kd", 3, has_vertex_colours_ || !picture.empty() ? 1 : 0.6);
  // Maya gives black where a texture takes the colour's place.
  if (!picture.empty() && colour == std::vector{0.0, 0.0, 0.0}) colour = {1, 1, 1};
  // Tr is 1 - d, but some write it for d. Nobody means a material to be invisible.
  const double transparency = numbers("tr", 1, 0)[0], shininess = std::max(numbers("ns", 1, 0)[0], 0.0);
  colour.push_back(numbers("d", 1, transparency < 1 ? 1 - transparency : 1)[0]);

  GltfJson json;
  GltfJson& surface = json["pbrMetallicRoughness"];
  surface = {{"baseColorFactor", colour},
             {"metallicFactor", numbers("pm", 1, 0)[0]},
             {"roughnessFactor", numbers("pr", 1, 1 - std::sqrt(shininess / 1000))[0]}};
  if (colour[3] < 1) json["alphaMode"] = "BLEND";
  if (!picture.empty()) {
    surface["baseColorTexture"] = add_texture(picture, material.folder);
    if (left.contains("map_d") && left["map_d"] == picture && !take("map_d").empty()) json.emplace("alphaMode", "MASK");
  }
  std::vector<double> emission = numbers("ke", 3, 0);
  if (!glow.empty() && emission == std::vector{0.0, 0.0, 0.0}) emission = {1, 1, 1};
  if (emission != std::vector{0.0, 0.0, 0.0}) json["emissiveFactor"] = emission;
  if (!glow.empty()) json["emissiveTexture"] = add_texture(glow, material.folder);
  for (const char* keyword : {"map_kn", "norm"}) {
    if (left.contains(keyword)) json["normalTexture"] = add_texture(take(keyword), material.folder);
  }
  take("map_ka");
  for (const auto& [keyword, statement] : left) {
    const bool is_texture = keyword.starts_with("map_") || keyword == "bump" || keyword == "disp";
    if (!is_texture || !lost_.insert(keyword).second) continue;
    data_.warnings.push_back(
        material.file.string() + ": its " + quote(keyword) +
        " textures are left out, since glTF has no such kind; to keep them, export the model as glTF");
  }
  return json;
}

MaterialLibrary::Used MaterialLibrary::use(const std::string& name) {
  if (const auto known = used_.find(name); known != used_.end()) return known->second;
  GltfJson json = convert(materials_[name]);
  if (!name.empty()) json["name"] = as_utf8(name);
  const bool is_textured = json["pbrMetallicRoughness"].contains("baseColorTexture") ||
                           json.contains("emissiveTexture") || json.contains("normalTexture");
  return used_[name] = {writer_.append("materials", std::move(json)), is_textured};
}

}  // namespace groundwork::model_io
