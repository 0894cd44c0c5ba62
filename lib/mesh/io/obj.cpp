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
  explicit ObjReader(const InputFile& file) : file_(file), rest_(without_bom(file.bytes())) {}

  Mesh read() {
    while (!rest_.empty()) {
      std::string_view statement = take_statement();
      const std::string_view keyword = take_word(statement);
      if (keyword == "v") read_vertex(statement);
      if (keyword == "f") read_face(statement);
    }
    if (faces_.empty() && !mesh_.vertices.empty()) throw Error(ErrorKind::kBadInput, kPointsAreNoMesh, file_.path());
    // Only now, since a face may come before its vertices.
    line_number_ = highest_index_line_;
    if (highest_index_ > static_cast<std::int64_t>(mesh_.vertices.size())) fail_index(highest_index_);
    const std::uint32_t* first = corners_.data();
    for (const std::uint32_t size : faces_) {
      add_polygon(mesh_, {first, size});
      first += size;
    }
    return std::move(mesh_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorKind::kBadInput, cause, file_.path(), "line " + std::to_string(line_number_));
  }

  [[noreturn]] void fail_index(std::int64_t index) const {
    fail("index " + std::to_string(index) + " is out of range: there are " + with_commas(mesh_.vertices.size()) +
         " vertices, counted from 1");
  }

  std::string_view take_line_without_comment() {
    ++line_number_;
    const std::string_view line = take_line(rest_);
    return trimmed(line.substr(0, line.find('#')));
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

  void read_vertex(std::string_view words) {
    Vec3& vertex = mesh_.vertices.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const std::string_view word = take_word(words);
      const auto number = parse_float_word(word);
      if (!number) fail(word.empty() ? "a vertex needs three numbers" : "expected a number, not " + quote(word));
      vertex[axis] = static_cast<float>(*number);
    }
  }

  void read_face(std::string_view words) {
    const std::size_t first = corners_.size();
    for (std::string_view word = take_word(words); !word.empty(); word = take_word(words)) {
      std::int64_t index = 0;
      const char* end = word.data() + word.size();
      const auto [stop, failure] = std::from_chars(word.data(), end, index);
      if (failure != std::errc{} || (stop != end && *stop != '/'))
        fail("expected a vertex's index, not " + quote(word));
      const std::int64_t from_one = index < 0 ? index + static_cast<std::int64_t>(mesh_.vertices.size()) + 1 : index;
      if (from_one < 1) fail_index(index);
      if (from_one > highest_index_) {
        highest_index_ = from_one;
        highest_index_line_ = line_number_;
      }
      corners_.push_back(from_one - 1);
    }
    if (corners_.size() - first < 3) fail("a face needs three corners");
    faces_.push_back(corners_.size() - first);
  }

  const InputFile& file_;
  std::string_view rest_;
  std::string joined_;
  std::size_t line_number_ = 0, highest_index_line_ = 0;
  std::int64_t highest_index_ = 0;
  std::vector<std::uint32_t> corners_, faces_;
  Mesh mesh_;
};

void append_lines(std::string& bytes, const Mesh& mesh, std::size_t earlier_vertices) {
  for (const Vec3 vertex : mesh.vertices) {
    bytes += 'v';
    for (int axis = 0; axis < 3; ++axis) bytes.append(" ").append(to_text(vertex[axis]));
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

Mesh read_obj(const InputFile& file) { return ObjReader(file).read(); }

std::string obj_bytes(const Mesh& mesh, const HeaderLines& header) {
  std::string bytes;
  for (const std::string& line : header) bytes.append("# ").append(line).append("\n");
  append_lines(bytes, mesh, 0);
  return bytes;
}

}  // namespace groundwork::mesh_io

std::string groundwork::obj_of_groups(const std::vector<ObjGroup>& groups, const Frame& frame) {
  std::string bytes = mesh_io::obj_bytes({}, mesh_io::lines_of({frame, {}, {}, {}}));
  std::size_t vertices = 0;
  for (const ObjGroup& group : groups) {
    bytes.append("o ").append(group.name).append("\n");
    if (!group.comment.empty()) bytes.append("# ").append(group.comment).append("\n");
    mesh_io::append_lines(bytes, group.mesh, vertices);
    vertices += group.mesh.vertices.size();
  }
  mesh_io::seal(bytes);
  return bytes;
}
