#include "groundwork/containers/glb_writer.h"

#include <map>
#include <set>

#include "groundwork/containers/bytes.h"
#include "meshopt.h"

namespace groundwork {
namespace {

constexpr int kUnsignedShort = 5123, kUnsignedInt = 5125, kFloat = 5126, kVertexData = 34962, kIndexData = 34963;

template <typename Value>
std::string narrowed_to_16_bits(std::string_view bytes) {
  std::vector<std::uint16_t> narrow(bytes.size() / sizeof(Value));
  for (std::size_t i = 0; i < narrow.size(); ++i)
    narrow[i] = static_cast<std::uint16_t>(load<Value>(&bytes[i * sizeof(Value)]));
  return std::string(bytes_of(narrow));
}

// Every whole number in `json` that lies, at any depth, under a key that `is_wanted`.
void collect_numbers(const GltfJson& json, bool wanted, bool (*is_wanted)(const std::string&),
                     std::set<std::size_t>& found) {
  if (wanted && json.is_number_unsigned()) found.insert(json.get<std::size_t>());
  if (!json.is_structured()) return;
  for (const auto& item : json.items())
    collect_numbers(item.value(), wanted || (json.is_object() && is_wanted(item.key())), is_wanted, found);
}

// Any number in an extension might be one.
bool names_accessors(const std::string& key) {
  return key == "attributes" || key == "indices" || key == "targets" || key == "input" || key == "output" ||
         key == "inverseBindMatrices" || key.ends_with("ccessor");
}
bool names_views(const std::string& key) { return key.ends_with("ufferView"); }

std::set<std::size_t> numbers_in(const GltfJson& json, bool (*is_wanted)(const std::string&)) {
  std::set<std::size_t> found;
  collect_numbers(json, false, is_wanted, found);
  return found;
}

// Those of `before` that are not in `after`, highest first.
std::vector<std::size_t> no_longer_used(const std::set<std::size_t>& before, const std::set<std::size_t>& after,
                                        std::size_t count) {
  std::vector<std::size_t> unused(before.rbegin(), before.rend());
  std::erase_if(unused, [&](std::size_t i) { return i >= count || after.contains(i); });
  return unused;
}

std::size_t take_slot(std::vector<std::size_t>& free, std::size_t count) {
  if (free.empty()) return count;
  const std::size_t slot = free.back();
  free.pop_back();
  return slot;
}

struct Packing {
  std::size_t stride = 0;
  bool is_triangles = false;
};

// By view, for those of the meshes' attributes and triangles.
std::map<std::size_t, Packing> packings_of(const GltfJson& document) {
  std::map<std::size_t, Packing> packings;
  const auto note = [&](const GltfJson& index, bool is_triangles) {
    const GltfJson& accessor = document.at("accessors").at(index.get<std::size_t>());
    if (!accessor.contains("bufferView")) return;
    const std::size_t view = accessor["bufferView"];
    const int type = accessor.at("componentType");
    const std::string shape = accessor.at("type");
    const std::size_t size = std::size_t{type >= kUnsignedInt         ? 4u
                                         : type >= kUnsignedShort - 1 ? 2u
                                                                      : 1u} *
                             (shape == "SCALAR" ? 1 : shape.back() - '0');
    const Packing packing{document.at("bufferViews").at(view).value("byteStride", size), is_triangles};
    // Turning a triangle's corners is harmless only if every user of the view sees whole triangles.
    const bool is_whole = !is_triangles || accessor.value("byteOffset", std::size_t{0}) % (3 * size) == 0;
    Packing& known = packings.try_emplace(view, packing).first->second;
    if (known.stride != packing.stride || known.is_triangles != is_triangles || !is_whole) known.stride = 0;
  };
  for (const GltfJson& mesh : document.value("meshes", GltfJson::array())) {
    for (const GltfJson& primitive : mesh.at("primitives")) {
      if (primitive.contains("indices")) note(primitive["indices"], primitive.value("mode", 4) == 4);
      for (const GltfJson& attribute : primitive.at("attributes")) note(attribute, false);
    }
  }
  return packings;
}

bool fits(const Packing& packing, std::size_t bytes) {
  const auto [stride, is_triangles] = packing;
  if (stride == 0 || bytes == 0 || bytes % stride != 0) return false;
  return is_triangles ? stride >= 2 && bytes / stride % 3 == 0 : stride % 4 == 0 && stride <= 256;
}

}  // namespace

GlbWriter::GlbWriter(GltfJson document, std::vector<std::string> views)
    : document_(std::move(document)), views_(std::move(views)) {
  for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
    if (!document_.contains(list) || !document_[list].is_array()) continue;
    GltfJson& names = document_[list];
    names.erase(std::remove(names.begin(), names.end(), kMeshoptExtension), names.end());
  }
  for (std::size_t i = 0; i < views_.size(); ++i) {
    GltfJson& view = document_["bufferViews"][i];
    if (!view.contains("extensions") || !view["extensions"].is_object()) continue;
    view["extensions"].erase(kMeshoptExtension);
    if (view["extensions"].empty()) view.erase("extensions");
  }
}

std::vector<std::string> view_bytes_of(GltfFile& gltf) {
  std::vector<std::string> views;
  for (const JsonValue& view : gltf.json().items_of("bufferViews")) views.emplace_back(gltf.bytes_of_view(view));
  return views;
}

void move_scene(GltfJson& document, Origin by) {
  if (by.is_zero() || !document.contains("nodes")) return;
  std::set<std::size_t> children;
  collect_numbers(
      document["nodes"], false, [](const std::string& key) { return key == "children" || key == "ids"; }, children);
  for (std::size_t index = 0; index < document["nodes"].size(); ++index) {
    if (children.contains(index)) continue;
    GltfJson& node = document["nodes"][index];
    const bool has_matrix = node.contains("matrix");
    for (int axis = 0; axis < 3; ++axis) {
      GltfJson& entry = has_matrix ? node["matrix"][12 + axis] : node["translation"][axis];
      entry = by[axis] + (entry.is_null() ? 0 : entry.get<double>());
    }
  }
}

Error invalid_gltf(const GltfJson::exception& fault, const std::filesystem::path& file) {
  const std::string_view text = fault.what();
  return {ErrorKind::kBadInput,
          "is not valid glTF: a value is missing or of the wrong kind (" +
              std::string(text.substr(text.find("] ") + 2)) + ")",
          file};
}

std::size_t GlbWriter::append(const char* list, GltfJson item) {
  document_[list].push_back(std::move(item));
  return document_[list].size() - 1;
}

std::size_t GlbWriter::add_view(std::string bytes, GltfJson view) {
  const std::size_t index = take_slot(free_views_, views_.size());
  views_.resize(std::max(views_.size(), index + 1));
  views_[index] = std::move(bytes);
  document_["bufferViews"][index] = std::move(view);
  return index;
}

std::size_t GlbWriter::add_accessor(std::string bytes, GltfJson accessor, int target) {
  accessor["bufferView"] = add_view(std::move(bytes), {{"target", target}});
  const std::size_t index = take_slot(free_accessors_, document_["accessors"].size());
  document_["accessors"][index] = std::move(accessor);
  return index;
}

std::size_t GlbWriter::add_attribute(std::string_view name, std::string_view values, std::size_t components) {
  const bool joints = name.starts_with("JOINTS_");
  const std::size_t count = values.size() / sizeof(float) / components;
  GltfJson accessor{{"componentType", joints ? kUnsignedShort : kFloat},
                    {"count", count},
                    {"type", components == 1 ? "SCALAR" : "VEC" + std::to_string(components)}};
  if (name == "POSITION") {
    Box box;
    for (std::size_t i = 0; i < values.size() / sizeof(Vec3); ++i) box.grow(load<Vec3>(&values[i * sizeof(Vec3)]));
    accessor["min"] = {box.min.x, box.min.y, box.min.z};
    accessor["max"] = {box.max.x, box.max.y, box.max.z};
  }
  return add_accessor(joints ? narrowed_to_16_bits<float>(values) : std::string(values), std::move(accessor),
                      kVertexData);
}

std::size_t GlbWriter::add_indices(const Triangles& triangles, bool as_16_bits) {
  const std::string_view bytes = bytes_of(triangles);
  return add_accessor(as_16_bits ? narrowed_to_16_bits<std::uint32_t>(bytes) : std::string(bytes),
                      {{"componentType", as_16_bits ? kUnsignedShort : kUnsignedInt},
                       {"count", 3 * triangles.size()},
                       {"type", "SCALAR"}},
                      kIndexData);
}

GltfJson GlbWriter::make_primitive(const std::vector<Vec3>& vertices, const Triangles& triangles) {
  GltfJson primitive;
  primitive["attributes"]["POSITION"] = add_attribute("POSITION", bytes_of(vertices), 3);
  primitive["indices"] = add_indices(triangles);
  return primitive;
}

void GlbWriter::release(const std::function<void()>& edit) {
  const std::set<std::size_t> accessors = numbers_in(document_, names_accessors),
                              views = numbers_in(document_, names_views);
  edit();
  free_accessors_ = no_longer_used(accessors, numbers_in(document_, names_accessors), document_["accessors"].size());
  for (const std::size_t i : free_accessors_)
    document_["accessors"][i] = {{"componentType", kFloat}, {"count", 1}, {"type", "SCALAR"}};
  free_views_ = no_longer_used(views, numbers_in(document_, names_views), views_.size());
  for (const std::size_t i : free_views_) {
    document_["bufferViews"][i] = GltfJson::object();
    views_[i].assign(4, '\0');
  }
}

std::string GlbWriter::finish(std::string_view more_members) {
  std::string binary;
  std::size_t unpacked_bytes = 0;
  std::map<std::size_t, Packing> packings = compresses_ ? packings_of(document_) : std::map<std::size_t, Packing>{};
  for (std::size_t i = 0; i < views_.size(); ++i) {
    std::string bytes = std::move(views_[i]);
    GltfJson* range = &document_["bufferViews"][i];
    if (const Packing packing = packings[i]; fits(packing, bytes.size())) {
      range->update({{"buffer", 1}, {"byteOffset", unpacked_bytes}, {"byteLength", bytes.size()}});
      unpacked_bytes += (bytes.size() + 3) / 4 * 4;
      range = &(*range)["extensions"][kMeshoptExtension];
      *range = {{"mode", packing.is_triangles ? "TRIANGLES" : "ATTRIBUTES"},
                {"byteStride", packing.stride},
                {"count", bytes.size() / packing.stride}};
      bytes = (packing.is_triangles ? encode_meshopt_triangles : encode_meshopt_attributes)(bytes, packing.stride);
    }
    binary.resize((binary.size() + 3) / 4 * 4);
    range->update({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", bytes.size()}});
    binary += bytes;
  }
  document_["buffers"] = GltfJson::array();
  if (!binary.empty()) append("buffers", {{"byteLength", binary.size()}});
  if (unpacked_bytes > 0) {
    append("buffers", {{"byteLength", unpacked_bytes}, {"extensions", {{kMeshoptExtension, {{"fallback", true}}}}}});
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) append(list, kMeshoptExtension);
  }
  document_["asset"]["generator"] = "Groundwork";
  // glTF forbids empty lists.
  std::erase_if(document_.get_ref<GltfJson::object_t&>(),
                [](const auto& member) { return member.second.empty() && !member.second.is_object(); });
  std::string json = document_.dump(-1, ' ', false, GltfJson::error_handler_t::replace);
  return join_glb({json.insert(json.size() - 1, more_members), binary});
}

}  // namespace groundwork
