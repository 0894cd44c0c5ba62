#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <cstring>

#include "groundwork/containers/gltf.h"
#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "tiled/document.h"

namespace groundwork::tiles {
namespace {

std::string base64_decoded(const JsonValue& data) {
  const std::string uri = json_string("data:;base64," + data.string());
  try {
    return decode_data_uri(JsonValue::parse(uri, data.file()));
  } catch (const Error& error) {
    data.fail(error.cause());
  }
}

// Takes zlib and gzip. Returns the bytes that it wrote, or 0 unless the stream ended there.
std::size_t inflate_into(std::string_view packed, void* out, std::size_t room) {
  z_stream stream{};
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = packed.size();
  stream.next_out = static_cast<Bytef*>(out);
  stream.avail_out = room;
  const bool ended = inflateInit2(&stream, MAX_WBITS + 32) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
  inflateEnd(&stream);
  return ended ? stream.total_out : 0;
}

}  // namespace

std::vector<std::uint32_t> read_layer_data(const JsonValue& layer, const JsonValue& data, std::size_t count) {
  const std::string wrong = "is damaged, or does not hold " + with_commas(count) + " cells";
  if (data.is_array()) {
    if (data.size() != count) data.fail(wrong);
    return mapped(data.items(),
                  [](const JsonValue& value) { return static_cast<std::uint32_t>(value.whole(UINT32_MAX)); });
  }
  if (text_or(layer, "encoding", "base64") != "base64") layer["encoding"].fail("expected csv or base64");
  const std::string packed = base64_decoded(data), compression = text_or(layer, "compression", "");
  std::vector<std::uint32_t> values(count);
  const std::size_t room = count * sizeof(std::uint32_t);
  std::size_t size = packed.size();
  if (compression == "zlib" || compression == "gzip") {
    size = inflate_into(packed, values.data(), room);
  } else if (compression == "zstd") {
    size = ZSTD_decompress(values.data(), room, packed.data(), packed.size());
  } else if (!compression.empty()) {
    layer["compression"].fail("expected zlib, gzip or zstd, not " + quote(compression));
  } else if (size == room && room > 0) {
    std::memcpy(values.data(), packed.data(), room);
  }
  if (size != room) data.fail(wrong);
  return values;
}

}  // namespace groundwork::tiles
