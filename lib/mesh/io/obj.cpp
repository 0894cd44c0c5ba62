#include <charconv>

#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/mesh/obj_groups.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

class ObjReader {
 public:
  explicit ObjReader(const Reading& reading)
      : reading_(reading), file_(reading.file), details_(reading.details), rest_(without_bom(file_.bytes())) {}

  void read() {
    while (!rest_.empty()) {
      std::string_view statement = take_statement();
      const std::string_view keyword = take_word(statement);
      if (keyword == "v") {
        read_vertex(statement);
      } else if (keyword == "f") {
        read_face(statement);
      } else if (details_ != nullptr) {
        read_detail(keyword, statement);
      }
    }
    if (faces_.empty() && !vertices_.empty()) throw Error(ErrorKind::kBadInput, kPointsAreNoMesh, file_.path());
    // Only now, since a face may come before its vertices.
    line_number_ = highest_index_line_;
    if (highest_index_ > static_cast<std::int64_t>(vertices_.size())) fail_index(highest_index_);
    reading_.set_vertices(vertices_.size(), [&](std::size_t i) { return vertices_[i]; });
    add_faces();
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorKind::kBadInput, cause, file_.path(), "line " + std::to_string(line_number_));
  }

  [[noreturn]] void fail_index(std::int64_t index) const {
    fail("index " + std::to_string(index) + " is out of range: there are " + with_commas(vertices_.size()) +
         " vertices, counted from 1");
  }

  std::string_view take_line_without_comment() {
    ++line_number_;
    const std::string_view line = take_line(rest_);
    // A name may hold the sign, as in "usemtl Material #25".
    std::string_view words = line;
    const std::string_view keyword = take_word(words);
    const bool is_name = keyword == "usemtl" || keyword == "mtllib" || keyword == "o" || keyword == "g";
    return trimmed(line.substr(0, line.find(is_name ? "# " : "#")));
  }

  // A backslash at its end continues a line.
  std::string_view take_statement() {
    const std::string_view line = take_line_without_comment();
    if (!line.ends_with('\\')) return line;
    joined_ = line;
    while (joined_.ends_with('\\')) {
      joined_.back() = ' ';
      joined_ += take_line_without_comment();
    }
    return joined_;
  }

  // Takes as many as there are, up to `N`, and returns how many.
  template <std::size_t N>
  static std::size_t take_numbers(std::string_view words, std::array<float, N>& numbers) {
    for (std::size_t i = 0; i < N; ++i) {
      const auto number = parse_float_word(take_word(words));
      if (!number) return i;
      numbers[i] = std::isfinite(static_cast<float>(*number)) ? static_cast<float>(*number) : 0;
    }
    return N;
  }

  void read_vertex(std::string_view words) {
    Origin& vertex = vertices_.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_word(words);
      const auto number = parse_float_word(word);
      if (!number) fail(word.empty() ? "a vertex needs three numbers" : "expected a number, not " + quote(word));
      vertex[axis] = *number;
    }
    if (std::array<float, 3> rgb{}; details_ != nullptr && take_numbers(words, rgb) == 3) {
      details_->colours.resize(vertices_.size(), {1, 1, 1});
      details_->colours.back() = {rgb[0], rgb[1], rgb[2]};
    }
  }

  void read_detail(std::string_view keyword, std::string_view words) {
    if (keyword == "vt") {
      take_numbers(words, details_->texture_coordinates.emplace_back());
    } else if (std::array<float, 3> xyz{}; keyword == "vn") {
      take_numbers(words, xyz);
      details_->normals.push_back({xyz[0], xyz[1], xyz[2]});
    } else if (keyword == "o") {
      details_->start_run(triangles_).object = trimmed(words);
      details_->runs.back().group.clear();
    } else if (keyword == "g") {
      details_->start_run(triangles_).group = trimmed(words);
    } else if (keyword == "usemtl") {
      details_->start_run(triangles_).material = trimmed(words);
    } else if (keyword == "mtllib") {
      details_->material_libraries.emplace_back(trimmed(words));
    } else if (keyword == "l" || keyword == "p") {
      ++details_->lines_and_points;
    }
  }

  // Takes "/N" from the front of a corner. What is absent or faulty gives an index that is out of range.
  static std::uint32_t take_detail_index(std::string_view& rest, std::size_t count) {
    if (!rest.starts_with('/')) return SurfaceDetails::kNone;
    std::int32_t index = 0;
    rest.remove_prefix(std::from_chars(rest.data() + 1, rest.data() + rest.size(), index).ptr - rest.data());
    return static_cast<std::uint32_t>(index < 0 ? static_cast<std::int64_t>(count) + index : index - 1);
  }

  void read_face(std::string_view words) {
    const std::size_t first = corners_.size();
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
      std::int64_t index = 0;
      const char* end = word.data() + word.size();
      const auto [stop, failure] = std::from_chars(word.data(), end, index);
      if (failure != std::errc{} || (stop != end && *stop != '/'))
        fail("expected a vertex's index, not " + quote(word));
      const std::int64_t from_one = index < 0 ? index + static_cast<std::int64_t>(vertices_.size()) + 1 : index;
      if (from_one < 1) fail_index(index);
      if (from_one > highest_index_) {
        highest_index_ = from_one;
        highest_index_line_ = line_number_;
      }
      corners_.push_back(from_one - 1);
      if (details_ == nullptr) continue;
      word.remove_prefix(stop - word.data());
      const std::uint32_t texture_coordinates = take_detail_index(word, details_->texture_coordinates.size());
      corner_details_.push_back({texture_coordinates, take_detail_index(word, details_->normals.size())});
    }
    if (corners_.size() - first < 3) fail("a face needs three corners");
    faces_.push_back(corners_.size() - first);
    triangles_ += faces_.back() - 2;
  }

  void add_faces() {
    std::vector<Triangle> places;
    std::size_t first = 0;
    for (const std::uint32_t size : faces_) {
      add_polygon(reading_.result.mesh, {&corners_[first], size}, details_ != nullptr ? &places : nullptr);
      for (const auto& [a, b, c] : places)
        details_->corners.push_back(
            {corner_details_[first + a], corner_details_[first + b], corner_details_[first + c]});
      places.clear();
      first += size;
    }
    if (details_ != nullptr && !details_->colours.empty()) details_->colours.resize(vertices_.size(), {1, 1, 1});
  }

  const Reading& reading_;
  const InputFile& file_;
  SurfaceDetails* details_;
  std::string_view rest_;
  std::string joined_;
  std::size_t line_number_ = 0, highest_index_line_ = 0, triangles_ = 0;
  std::int64_t highest_index_ = 0;
  std::vector<std::uint32_t> corners_, faces_;
  std::vector<SurfaceDetails::Corner> corner_details_;
  std::vector<Origin> vertices_;
};

void append_lines(std::string& bytes, const Mesh& mesh, Origin origin, std::size_t earlier_vertices) {
  for (const Vec3 vertex : mesh.vertices) {
    bytes += 'v';
    for (int axis = 0; axis < 3; ++axis) {
      bytes.append(" ").append(origin[axis] == 0 ? to_text(vertex[axis]) : to_fixed(origin[axis] + vertex[axis], 6));
    }
    bytes += '\n';
  }
  for (const Triangle& triangle : mesh.triangles) {
    bytes += 'f';
    for (const std::uint32_t corner : triangle) bytes.append(" ").append(std::to_string(earlier_vertices + corner + 1));
    bytes += '\n';
  }
}

}  // namespace

// OBJ has no signature: it is text with a vertex line.
bool is_obj(std::string_view bytes) {
  if (bytes.substr(0, 1024).find('\0') != std::string_view::npos) return false;
  for (bytes = without_bom(bytes); !bytes.empty();) {
    std::string_view line = take_line(bytes);
    if (take_word(line) == "v") return true;
  }
  return false;
}

HeaderLines obj_header_lines(std::string_view bytes) {
  HeaderLines lines;
  for (bytes = without_bom(bytes); !bytes.empty();) {
    const std::string_view line = trimmed(take_line(bytes));
    if (line.starts_with('v')) break;
    if (line.starts_with('#')) lines.emplace_back(line.substr(1));
  }
  return lines;
}

void read_obj(const Reading& reading) { ObjReader(reading).read(); }

std::string obj_bytes(const Mesh& mesh, Origin origin, const HeaderLines& header) {
  std::string bytes;
  for (const std::string& line : header) bytes.append("# ").append(line).append("\n");
  append_lines(bytes, mesh, origin, 0);
  return bytes;
}

}  // namespace groundwork::mesh_io

std::string groundwork::obj_of_groups(const std::vector<ObjGroup>& groups, const Frame& frame, Origin origin) {
  std::string bytes = mesh_io::obj_bytes({}, {}, mesh_io::lines_of({frame, {}, {}, {}}));
  std::size_t vertices = 0;
  for (const ObjGroup& group : groups) {
    bytes.append("o ").append(group.name).append("\n");
    if (!group.comment.empty()) bytes.append("# ").append(group.comment).append("\n");
    mesh_io::append_lines(bytes, group.mesh, origin, vertices);
    vertices += group.mesh.vertices.size();
  }
  mesh_io::seal(bytes);
  return bytes;
}
