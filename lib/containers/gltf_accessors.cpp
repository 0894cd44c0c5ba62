// Buffers, buffer views and accessors.
#include <limits>
#include <numeric>

#include "groundwork/containers/column.h"
#include "groundwork/containers/gltf.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "meshopt.h"

namespace groundwork {
namespace {

// An accessor without a buffer view is zeros, of a count that no file size vouches for.
constexpr std::uint64_t kMostUnbackedRows = 1 << 24;

ScalarType component_type(const JsonValue& owner) {
  const JsonValue code = owner["componentType"];
  const std::uint64_t first_code = 5120;  // they follow ScalarType's order
  if (code.whole() < first_code || code.whole() > first_code + 6) code.fail("unknown component type");
  return static_cast<ScalarType>(code.whole() - first_code);
}

// What a normalised integer is divided by; 1 for a float.
float normal_range(ScalarType type) {
  return with_scalar_type(type, [](auto zero) {
    return std::is_integral_v<decltype(zero)> ? static_cast<float>(std::numeric_limits<decltype(zero)>::max()) : 1.0f;
  });
}

}  // namespace

std::string decode_data_uri(const JsonValue& uri) {
  constexpr std::string_view kMark = ";base64,";
  constexpr std::string_view kDigits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
  const std::string_view text = uri.string();
  const std::size_t mark = text.find(kMark);
  if (mark == std::string_view::npos) uri.fail("a data URI must be base64");
  std::array<int, 256> values;
  values.fill(-1);
  for (int value = 0; value < 64; ++value) values[kDigits[value]] = value;
  std::string bytes;
  std::uint32_t bits = 0;
  int held = 0;
  for (const unsigned char letter : text.substr(mark + kMark.size())) {
    if (letter == '=' || letter <= ' ') continue;
    if (values[letter] < 0) uri.fail("the base64 data is damaged");
    bits = bits << 6 | values[letter];
    if ((held += 6) >= 8) bytes += static_cast<char>(bits >> (held -= 8));
  }
  return bytes;
}

std::filesystem::path file_of_uri(const JsonValue& uri) {
  const std::string& text = uri.string();
  if (text.find("://") != std::string::npos) uri.fail("only local files are read, not " + quote(text));
  std::string name = percent_decoded(text);
  std::replace(name.begin(), name.end(), '\\', '/');
  return uri.file().parent_path() / name;
}

std::string_view GltfFile::buffer_bytes(std::uint64_t index) {
  if (const auto known = buffers_.find(index); known != buffers_.end()) return known->second.bytes;
  const JsonValue buffer = json_["buffers"].at(index);
  const auto uri = buffer.find("uri");
  if (!uri) {
    if (index > 0) buffer.fail("the buffer has no data");
    return chunks_.binary;
  }
  if (uri->string().starts_with("data:")) {
    const auto decoded = std::make_shared<const std::string>(decode_data_uri(*uri));
    return (buffers_[index] = {decoded, *decoded}).bytes;
  }
  const auto file = std::make_shared<const InputFile>(file_of_uri(*uri));
  buffer_files_.push_back(file->path());
  return (buffers_[index] = {file, file->bytes()}).bytes;
}

std::string_view GltfFile::bytes_of_view(const JsonValue& view) {
  const auto bytes_at = [this](const JsonValue& range) {
    const std::string_view buffer = buffer_bytes(range["buffer"].whole());
    const std::uint64_t start = range.whole_or("byteOffset", 0), length = range["byteLength"].whole();
    if (start + length > buffer.size()) range.fail("the view runs past the end of its buffer, which may be truncated");
    return buffer.substr(start, length);
  };
  if (const auto extensions = view.find("extensions")) {
    if (const auto meshopt = extensions->find(kMeshoptExtension)) {
      const std::string key = meshopt->text();
      if (!decoded_views_.contains(key)) decoded_views_.emplace(key, decode_meshopt(*meshopt, bytes_at(*meshopt)));
      return decoded_views_.at(key);
    }
    for (const std::string& name : extensions->keys()) {
      const bool compressed = name.find("compression") != std::string::npos;
      if (compressed) view.fail("the data is compressed with " + quote(name) + ", which is not read");
    }
  }
  return bytes_at(view);
}

// The `size` bytes at the "bufferView" and "byteOffset" of `user`.
std::string_view GltfFile::bytes_used_by(const JsonValue& user, std::uint64_t size) {
  const std::string_view view = view_bytes(user["bufferView"]);
  const std::uint64_t offset = user.whole_or("byteOffset", 0);
  if (offset + size > view.size()) user.fail("the count is wrong: the data runs past the end of its buffer view");
  return view.substr(offset, size);
}

template <typename Number>
std::vector<Number> GltfFile::read_accessor(const JsonValue& accessor, int components) {
  const std::string shape = components == 1 ? "SCALAR" : components == 16 ? "MAT4" : "VEC" + std::to_string(components);
  if (accessor["type"].string() != shape) accessor["type"].fail("expected " + shape);
  const ScalarType type = component_type(accessor);
  const std::size_t row_size = components * size_of(type);
  const std::uint64_t rows = accessor["count"].whole(accessor.has("bufferView") ? UINT32_MAX : kMostUnbackedRows);
  std::vector<Number> numbers;
  const auto copy_row = [&](const char* from, std::uint64_t row) {
    const Column column{from, size_of(type), type};
    for (int i = 0; i < components; ++i) numbers[row * components + i] = static_cast<Number>(column[i]);
  };

  if (accessor.has("bufferView") && rows > 0) {
    const JsonValue view = json_["bufferViews"].at(accessor["bufferView"].whole());
    const std::uint64_t stated_stride = view.has("byteStride") ? view["byteStride"].whole(1 << 16) : 0;
    const std::uint64_t stride = stated_stride > 0 ? stated_stride : row_size;
    if (stride < row_size) view.fail("byteStride is smaller than a row");
    const std::string_view bytes = bytes_used_by(accessor, (rows - 1) * stride + row_size);
    numbers.resize(rows * components);
    for (std::uint64_t row = 0; row < rows; ++row) copy_row(bytes.data() + row * stride, row);
  }
  numbers.resize(rows * components);

  if (const auto sparse = accessor.find("sparse")) {
    const std::uint64_t count = (*sparse)["count"].whole(rows);
    const ScalarType index_type = component_type((*sparse)["indices"]);
    const Column targets{bytes_used_by((*sparse)["indices"], count * size_of(index_type)).data(), size_of(index_type),
                         index_type};
    const std::string_view values = bytes_used_by((*sparse)["values"], count * row_size);
    for (std::uint64_t i = 0; i < count; ++i) {
      if (!(targets[i] >= 0 && targets[i] < static_cast<double>(rows))) sparse->fail("an index is out of range");
      copy_row(values.data() + i * row_size, static_cast<std::uint64_t>(targets[i]));
    }
  }
  return numbers;
}

std::vector<float> GltfFile::floats(const JsonValue& accessor, int components) {
  const JsonValue entry = json_["accessors"].at(accessor.whole());
  std::vector<float> numbers = read_accessor<float>(entry, components);
  const float range = normal_range(component_type(entry));
  if (range > 1 && entry.has("normalized") && entry["normalized"].boolean()) {
    for (float& number : numbers) number = std::max(number / range, -1.0f);
  }
  return numbers;
}

std::vector<std::uint32_t> GltfFile::indices(const JsonValue& accessor) {
  const JsonValue entry = json_["accessors"].at(accessor.whole());
  const ScalarType type = component_type(entry);
  if (type != ScalarType::kUint8 && type != ScalarType::kUint16 && type != ScalarType::kUint32) {
    entry["componentType"].fail("indices must be unsigned integers");
  }
  return read_accessor<std::uint32_t>(entry, 1);
}

std::vector<std::array<std::uint32_t, 3>> GltfFile::triangles(const JsonValue& primitive, std::size_t vertices,
                                                              std::optional<std::vector<std::uint32_t>> decoded) {
  constexpr std::uint64_t kList = 4, kStrip = 5, kFan = 6;
  const std::uint64_t mode = decoded ? kList : primitive.whole_or("mode", kList);
  if (!decoded && primitive.has("indices")) decoded = indices(primitive["indices"]);
  if (!decoded) decoded = indices_below(vertices);
  const std::vector<std::uint32_t>& corners = *decoded;
  for (const std::uint32_t index : corners) {
    if (index >= vertices) primitive.fail("index " + with_commas(index) + " is out of range");
  }
  std::vector<std::array<std::uint32_t, 3>> found;
  for (std::size_t i = 2; i < corners.size(); i += mode == kList ? 3 : 1) {
    found.push_back({corners[mode == kFan ? 0 : i - 2], corners[i - 1], corners[i]});
    if (mode == kStrip && i % 2 == 1) std::swap(found.back()[0], found.back()[1]);
  }
  return found;
}

}  // namespace groundwork
