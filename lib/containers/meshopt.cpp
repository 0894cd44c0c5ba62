#include "meshopt.h"

#include <meshoptimizer.h>

#include "groundwork/containers/bytes.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

// No stream shrinks further, so a small file cannot ask for any amount of memory.
constexpr std::uint64_t kMostGrowth = 128;

template <typename Encode>
std::string encoded(std::size_t bound, const Encode& encode) {
  std::string packed(bound, 0);
  packed.resize(encode(reinterpret_cast<unsigned char*>(packed.data()), bound));
  return packed;
}

}  // namespace

std::string decode_meshopt(const JsonValue& extension, std::string_view packed) {
  const std::size_t count = extension["count"].whole(UINT32_MAX), stride = extension["byteStride"].whole(256);
  const std::string mode = extension["mode"].string(),
                    filter = extension.has("filter") ? extension["filter"].string() : "NONE";
  const bool is_attributes = mode == "ATTRIBUTES", is_triangles = mode == "TRIANGLES";
  if (!is_attributes && !is_triangles && mode != "INDICES") extension["mode"].fail("unknown mode " + quote(mode));
  if (is_attributes ? stride == 0 || stride % 4 != 0 : stride != 2 && stride != 4)
    extension["byteStride"].fail("does not go with the mode");
  if (count * stride > kMostGrowth * packed.size() || (is_triangles && count % 3 != 0))
    extension["count"].fail("does not go with the data");
  std::string bytes(count * stride, 0);
  const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
  const int failure = is_attributes  ? meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size())
                      : is_triangles ? meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size())
                                     : meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size());
  if (failure != 0) extension.fail("the compressed data is damaged");
  if (filter == "OCTAHEDRAL" && (stride == 4 || stride == 8)) {
    meshopt_decodeFilterOct(bytes.data(), count, stride);
  } else if (filter == "QUATERNION" && stride == 8) {
    meshopt_decodeFilterQuat(bytes.data(), count, stride);
  } else if (filter == "EXPONENTIAL" && is_attributes) {
    meshopt_decodeFilterExp(bytes.data(), count, stride);
  } else if (filter != "NONE") {
    extension["filter"].fail("is unknown, or does not go with the stride");
  }
  return bytes;
}

std::string encode_meshopt_attributes(std::string_view bytes, std::size_t stride) {
  const std::size_t count = bytes.size() / stride;
  return encoded(meshopt_encodeVertexBufferBound(count, stride), [&](unsigned char* packed, std::size_t bound) {
    return meshopt_encodeVertexBuffer(packed, bound, bytes.data(), count, stride);
  });
}

std::string encode_meshopt_triangles(std::string_view bytes, std::size_t stride) {
  // glTF wants this version, and the library keeps it in a global.
  [[maybe_unused]] static const bool is_set = (meshopt_encodeIndexVersion(1), true);
  std::vector<unsigned> indices(bytes.size() / stride);
  for (std::size_t i = 0; i < indices.size(); ++i)
    indices[i] = stride == 2 ? load<std::uint16_t>(&bytes[2 * i]) : load<std::uint32_t>(&bytes[4 * i]);
  return encoded(meshopt_encodeIndexBufferBound(indices.size(), UINT32_MAX),
                 [&](unsigned char* packed, std::size_t bound) {
                   return meshopt_encodeIndexBuffer(packed, bound, indices.data(), indices.size());
                 });
}

}  // namespace groundwork
