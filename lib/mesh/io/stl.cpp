#include "groundwork/containers/bytes.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/paths.h"
#include "groundwork/mesh/repair.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

constexpr std::size_t kHeaderBytes = 84, kFacetBytes = 50;

std::uint64_t stated_facets(std::string_view bytes) {
  return bytes.size() < kHeaderBytes ? 0 : load<std::uint32_t>(&bytes[80]);
}

// Many binary files start with "solid" too. But no text has a zero byte there, as any count under 16 million does.
bool is_binary(std::string_view bytes) {
  if (bytes.size() < kHeaderBytes || bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff")) return false;
  return bytes[kHeaderBytes - 1] == '\0' || bytes.size() == kHeaderBytes + kFacetBytes * stated_facets(bytes);
}

// As Materialise Magics stores them: the header has the usual colour, and a facet may have five bits a channel.
void read_colours(std::string_view bytes, std::size_t facets, SurfaceDetails& details) {
  const std::size_t mark = bytes.substr(0, 77).find("COLOR=");
  for (std::size_t i = 0; mark != std::string_view::npos && i < facets; ++i) {
    const auto bits = load<std::uint16_t>(&bytes[kHeaderBytes + kFacetBytes * i + 48]);
    Vec3 colour;
    for (int k = 0; k < 3; ++k)
      colour[k] = bits >> 15 != 0 ? load<std::uint8_t>(&bytes[mark + 6 + k]) / 255.f : (bits >> 5 * k & 31) / 31.f;
    details.colours.insert(details.colours.end(), 3, colour);
  }
}

void read_binary(const Reading& reading) {
  const std::string_view bytes = reading.file.bytes();
  const auto refuse = [&](const std::string& cause) { throw Error(ErrorKind::kBadInput, cause, reading.file.path()); };
  const std::size_t room = (bytes.size() - kHeaderBytes) / kFacetBytes;
  // A writer that can't seek leaves the count at 0.
  const std::size_t facets = stated_facets(bytes) > 0 ? stated_facets(bytes) : room;
  if (facets > room) {
    refuse("is truncated, or its count is wrong: it promises " + with_commas(facets) + " triangles and has room for " +
           with_commas(room));
  }
  if (facets >= 2 && bytes.substr(kHeaderBytes + kFacetBytes * (facets - 2), 2 * kFacetBytes).find_first_not_of('\0') ==
                         std::string_view::npos)
    refuse(kEndsInZeros);
  reading.set_vertices(3 * facets, [&](std::size_t corner) {
    return Origin{}.stored(
        load<Vec3>(&bytes[kHeaderBytes + kFacetBytes * (corner / 3) + sizeof(Vec3) * (1 + corner % 3)]));
  });
  for (std::uint32_t first = 0; first < 3 * facets; first += 3)
    reading.result.mesh.triangles.push_back({first, first + 1, first + 2});
  if (reading.details != nullptr) read_colours(bytes, facets, *reading.details);
}

// Goes by words in any case, since writers differ in where they end lines.
void read_text(const Reading& reading) {
  const std::string_view whole = without_bom(reading.file.bytes());
  std::string_view rest = whole;
  const auto refuse = [&](const std::string& cause) {
    std::size_t line = 0;
    for (std::string_view before = whole.substr(0, whole.size() - rest.size()); !before.empty(); ++line)
      take_line(before);
    throw Error(ErrorKind::kBadInput, cause, reading.file.path(), "line " + std::to_string(line));
  };
  std::vector<Origin> vertices;
  std::vector<std::uint32_t> loop_sizes;
  std::size_t triangles = 0;
  bool in_facet = false, in_loop = false;
  for (std::string word, last; !(word = to_lower(take_word(rest))).empty(); last = word) {
    if (word == "loop" && last == "outer") {
      if (in_loop) refuse("a loop starts before the last one has ended");
      in_loop = true;
      loop_sizes.push_back(0);
    } else if (word == "normal" && last == "facet") {
      in_facet = true;
    } else if (word == "solid" && last != "end" && reading.details != nullptr) {
      std::string_view line = rest.substr(0, 256);
      reading.details->start_run(triangles).object = trimmed(take_line(line));
    } else if (in_loop && word == "vertex") {
      Origin& vertex = vertices.emplace_back();
      for (int axis = 0; axis < 3; ++axis) {
        const std::string_view text = take_word(rest);
        const auto number = parse_float_word(text);
        if (!number) refuse(text.empty() ? "the file is truncated" : "expected a number, not " + quote(text));
        vertex[axis] = *number;
      }
      ++loop_sizes.back();
    } else if (in_loop && (word == "endloop" || word == "end")) {
      if (loop_sizes.back() < 3) refuse("a facet needs three vertices");
      triangles += loop_sizes.back() - 2;
      in_facet = in_loop = false;
    }
  }
  if (in_facet || in_loop) refuse("the file is truncated");
  reading.set_vertices(vertices.size(), [&](std::size_t i) { return vertices[i]; });
  std::vector<std::uint32_t> corners;
  for (std::uint32_t next = 0; const std::uint32_t size : loop_sizes) {
    corners.resize(size);
    for (std::uint32_t& corner : corners) corner = next++;
    add_polygon(reading.result.mesh, corners);
  }
}

}  // namespace

bool is_stl(const InputFile& file) {
  const std::string_view bytes = file.bytes();
  if (to_lower(trimmed(without_bom(bytes).substr(0, 256))).starts_with("solid")) return true;
  if (extension_of(file.path()) == ".stl")
    return is_binary(bytes) || to_lower(bytes.substr(0, 1024)).find("facet") != std::string::npos;
  return stated_facets(bytes) > 0 && bytes.size() == kHeaderBytes + kFacetBytes * stated_facets(bytes);
}

void read_stl(const Reading& reading) {
  is_binary(reading.file.bytes()) ? read_binary(reading) : read_text(reading);
  if (reading.details == nullptr) weld_vertices(reading.result.mesh);
}

}  // namespace groundwork::mesh_io
