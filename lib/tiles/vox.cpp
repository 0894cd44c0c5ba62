#include "groundwork/tiles/vox.h"

#include <algorithm>
#include <climits>
#include <map>
#include <set>
#include <unordered_map>

#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/geometry/vectors.h"
#include "set/rasters.h"

namespace groundwork::tiles {
namespace {

constexpr int kLargestModel = 256;
constexpr std::size_t kMostVoxels = std::size_t{1} << 26;

using Palette = std::array<Colour, 256>;  // by colour index

Palette default_palette() {
  Palette palette{};
  for (Colour k = 0; k < 215; ++k) palette[k + 1] = 0xffffffff - 51 * (k / 36 | k / 6 % 6 << 8 | k % 6 << 16);
  std::size_t index = 216;
  for (const Colour channels : {0x000001, 0x000100, 0x010000, 0x010101}) {
    for (const Colour level : {14, 13, 11, 10, 8, 7, 5, 4, 2, 1}) palette[index++] = kOpaque | channels * level * 17;
  }
  return palette;
}

struct Cursor {
  std::string_view rest;
  const std::filesystem::path& file;

  [[noreturn]] void fail(const std::string& cause) const { throw Error(ErrorKind::kBadInput, cause, file); }
  std::string_view take(std::int64_t size) {
    if (size < 0 || static_cast<std::size_t>(size) > rest.size()) fail("the .vox file is truncated or damaged");
    const std::string_view taken = rest.substr(0, size);
    rest.remove_prefix(size);
    return taken;
  }
  int number() { return load<std::int32_t>(take(4).data()); }
  std::map<std::string_view, std::string_view> dictionary() {
    std::map<std::string_view, std::string_view> entries;
    for (int count = number(); count > 0; --count) {
      const std::string_view key = take(number());
      entries[key] = take(number());
    }
    return entries;
  }
  int whole(std::string_view word) const {
    const auto value = parse_number(word);
    if (!value || std::abs(*value) > 1e6) fail("the scene has a damaged number, " + quote(word));
    return static_cast<int>(*value);
  }
};

class VoxReader {
 public:
  explicit VoxReader(const InputFile& input) : file_{input.bytes(), input.path()} {
    if (!file_.rest.starts_with("VOX ")) file_.fail("is not a MagicaVoxel file");
    file_.take(8);
    while (!file_.rest.empty()) {
      const std::string_view id = file_.take(4);
      const int size = file_.number(), children_size = file_.number();
      Cursor body{file_.take(size), file_.file};
      if (id == "MAIN") file_.rest = file_.take(children_size);
      read_chunk(id, body);
    }
    if (sizes_.empty() || sizes_.size() != voxels_.size()) file_.fail("has no complete model");
  }

  Raster read() {
    if (nodes_.empty()) {
      placed_.emplace_back(0, Transform{});
    } else {
      visit(0, {}, 0);
    }
    Box box;
    std::size_t voxels = 0;
    for (const auto& model : placed_) {
      box.grow(world_point(model, {}, 0));
      box.grow(world_point(model, sizes_[model.first], 0));
      voxels += voxels_[model.first].size() / 4;
    }
    const Vec3 size = box.size();
    if (box.empty()) file_.fail("its scene places no model that is not hidden");
    if (double{size.x} * size.y * size.z > kMostVoxels || voxels > 4 * kMostVoxels ||
        std::max(length(box.min), length(box.max)) > 4e6f) {
      file_.fail("its scene spans over " + with_commas(kMostVoxels) + " voxels, or lies too far out");
    }
    Raster raster({static_cast<int>(size.x), static_cast<int>(size.y), static_cast<int>(size.z)});
    for (const auto& model : placed_) {
      const std::string_view bytes = voxels_[model.first];
      for (std::size_t at = 0; at < bytes.size(); at += 4) {
        const auto byte = [&](int i) { return int{static_cast<unsigned char>(bytes[at + i])}; };
        const Int3 voxel{byte(0), byte(1), byte(2)};
        if (!Region{{}, sizes_[model.first]}.contains(voxel)) file_.fail("a voxel lies outside its model");
        const Vec3 p = world_point(model, voxel, 0.5f) - box.min;
        if (byte(3) != 0)
          raster[{static_cast<int>(p.x), static_cast<int>(p.y), static_cast<int>(p.z)}] = palette_[byte(3)];
      }
    }
    return raster;
  }

 private:
  using Placed = std::pair<int, Transform>;

  void read_chunk(std::string_view id, Cursor& body) {
    if (id == "SIZE") {
      sizes_.push_back({body.number(), body.number(), body.number()});
      for (const int side : sizes_.back()) {
        if (side < 1 || side > kLargestModel) body.fail("a model's side must be 1 to 256, not " + std::to_string(side));
      }
    } else if (id == "XYZI") {
      voxels_.push_back(body.take(std::int64_t{4} * body.number()));
    } else if (id == "RGBA") {
      for (int index = 1; index < 256; ++index) palette_[index] = static_cast<Colour>(body.number()) | kOpaque;
    } else if (id == "nTRN" || id == "nGRP" || id == "nSHP") {
      const int node = body.number();
      nodes_[node] = {id, body.rest};
    } else if (id == "LAYR") {
      const int layer = body.number();
      if (body.dictionary()["_hidden"] == "1") hidden_layers_.insert(layer);
    }
  }

  Vec3 world_point(const Placed& model, Int3 voxel, float offset) const {
    Vec3 p;
    for (int axis = 0; axis < 3; ++axis) p[axis] = offset + (voxel[axis] - (sizes_[model.first][axis] >> 1));
    return model.second.point(p);
  }

  Transform read_frame(Cursor& body) const {
    auto frame = body.dictionary();
    const int bits = frame.contains("_r") ? body.whole(frame["_r"]) : 4;
    const Int3 columns{bits & 3, bits >> 2 & 3, 3 - (bits & 3) - (bits >> 2 & 3)};
    if (columns[0] == 3 || columns[1] == 3 || columns[0] == columns[1]) body.fail("the scene has a damaged rotation");
    Transform transform{};
    std::string_view shift = frame.contains("_t") ? frame["_t"] : "0 0 0";
    for (int row = 0; row < 3; ++row) {
      transform.rows[row] = {0, 0, 0, static_cast<double>(body.whole(take_word(shift)))};
      transform.rows[row][columns[row]] = bits >> (4 + row) & 1 ? -1 : 1;
    }
    return transform;
  }

  void visit(int node, const Transform& to_world, int depth) {
    if (!nodes_.contains(node) || depth > 200 || ++visits_ > 1'000'000) file_.fail("its scene is damaged");
    const std::string_view kind = nodes_[node].first;
    Cursor body{nodes_[node].second, file_.file};
    if (body.dictionary()["_hidden"] == "1") return;
    if (kind == "nSHP") {
      body.number();
      const int model = body.number();
      if (model < 0 || static_cast<std::size_t>(model) >= sizes_.size()) file_.fail("its scene names a missing model");
      placed_.emplace_back(model, to_world);
    } else if (kind == "nGRP") {
      for (int count = body.number(); count > 0; --count) visit(body.number(), to_world, depth + 1);
    } else {
      const int child = body.number();
      body.take(4);
      if (hidden_layers_.contains(body.number())) return;
      visit(child, body.number() > 0 ? to_world * read_frame(body) : to_world, depth + 1);
    }
  }

  Cursor file_;
  std::vector<Int3> sizes_;
  std::vector<std::string_view> voxels_;
  std::map<int, std::pair<std::string_view, std::string_view>> nodes_;
  Palette palette_ = default_palette();
  std::vector<Placed> placed_;
  std::set<int> hidden_layers_;
  int visits_ = 0;
};

std::string numbers(const std::vector<int>& values) { return std::string(bytes_of(values)); }
std::string text(const std::string& value) { return numbers({static_cast<int>(value.size())}) + value; }

void add_chunk(std::string& bytes, std::string_view id, const std::string& content) {
  if (bytes.size() + content.size() > INT_MAX - 100) throw Error(ErrorKind::kResource, "a .vox holds at most 2 GB");
  bytes.append(id).append(numbers({static_cast<int>(content.size()), 0})).append(content);
}

std::unordered_map<Colour, char> palette_indices(const std::vector<Colour>& colours) {
  std::unordered_map<Colour, char> indices;
  for (std::size_t i = 0; i < colours.size(); ++i) {
    const auto distance = [a = rgba_of(colours[i])](Colour other) {
      const Rgba b = rgba_of(other);
      return (a.r - b.r) * (a.r - b.r) + (a.g - b.g) * (a.g - b.g) + (a.b - b.b) * (a.b - b.b);
    };
    const auto nearer = [&](Colour a, Colour b) { return distance(a) < distance(b); };
    const std::size_t entry =
        i < 255 ? i : std::min_element(colours.begin(), colours.begin() + 255, nearer) - colours.begin();
    indices[colours[i]] = static_cast<char>(entry + 1);
  }
  return indices;
}

}  // namespace

Raster read_vox(const std::filesystem::path& path) {
  const InputFile input(path);
  return VoxReader(input).read();
}

void write_vox(const std::filesystem::path& path, Int3 size, const std::vector<Colour>& colours,
               const std::function<Raster(const Region&)>& voxels_of) {
  const std::unordered_map<Colour, char> indices = palette_indices(colours);
  Int3 models{};
  for (int axis = 0; axis < 3; ++axis) models[axis] = (size[axis] + kLargestModel - 1) / kLargestModel;
  std::string chunks, nodes;
  std::vector<int> group{1, 0, static_cast<int>(volume(models))};
  for_each_cell({{}, models}, [&](Int3 model) {
    Region region;
    Int3 centre{};
    for (int axis = 0; axis < 3; ++axis) {
      region.low[axis] = model[axis] * kLargestModel;
      region.end[axis] = std::min(region.low[axis] + kLargestModel, size[axis]);
      // The editor's world is centred on the origin.
      centre[axis] = region.low[axis] + region.size()[axis] / 2 - (axis < 2 ? size[axis] / 2 : 0);
    }
    const Raster raster = voxels_of(region);
    std::vector<std::array<char, 4>> voxels;
    Colour last = 0;
    char index = 0;
    for_each_cell({{}, raster.size}, [&](Int3 at) {
      if (raster[at] == 0) return;
      if (raster[at] != last) index = indices.at(last = raster[at]);
      voxels.push_back({static_cast<char>(at[0]), static_cast<char>(at[1]), static_cast<char>(at[2]), index});
    });
    add_chunk(chunks, "SIZE", numbers({raster.size.begin(), raster.size.end()}));
    add_chunk(chunks, "XYZI", numbers({static_cast<int>(voxels.size())}).append(bytes_of(voxels)));
    const int number = static_cast<int>(index_of(model, models)), node = 2 + 2 * number;
    group.push_back(node);
    add_chunk(nodes, "nTRN", numbers({node, 0, node + 1, -1, 0, 1, 1}) + text("_t") + text(text_of(centre, 3, " ")));
    add_chunk(nodes, "nSHP", numbers({node + 1, 0, 1, number, 0}));
  });
  add_chunk(chunks, "nTRN", numbers({0, 0, 1, -1, -1, 1, 0}));
  add_chunk(chunks, "nGRP", numbers(group));
  chunks += nodes;
  std::vector<Colour> palette(256, kOpaque);
  std::copy_n(colours.begin(), std::min<std::size_t>(colours.size(), 255), palette.begin());
  add_chunk(chunks, "RGBA", std::string(bytes_of(palette)));
  OutputFile file(path);
  file.write("VOX " + numbers({150}) + "MAIN" + numbers({0, static_cast<int>(chunks.size())}));
  file.write(chunks);
  file.commit();
}

}  // namespace groundwork::tiles
