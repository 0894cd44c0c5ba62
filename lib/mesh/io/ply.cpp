#include "groundwork/containers/ply.h"
#include "groundwork/containers/bytes.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "io/formats.h"

namespace groundwork::mesh_io {
namespace {

void refuse_other_content(const PlyHeader& header, const std::filesystem::path& path) {
  const PlyElement *vertices = header.find("vertex"), *faces = header.find("face");
  if (vertices == nullptr || vertices->count == 0) throw Error(ErrorKind::kBadInput, "has no vertices", path);
  if (vertices->count > INT32_MAX) throw Error(ErrorKind::kBadInput, "the count of vertices is over 2^31", path);
  if (faces != nullptr && faces->count > 0) return;
  if (header.find("tristrips") != nullptr) {
    throw Error(ErrorKind::kBadInput, "holds triangle strips, which are not read; export it with faces", path);
  }
  const bool splats = vertices->find("scale_0") != nullptr || vertices->find("packed_position") != nullptr;
  throw Error(ErrorKind::kBadInput, splats ? kSplatsAreNoMesh : kPointsAreNoMesh, path);
}

}  // namespace

void read_ply(const Reading& reading) {
  const InputFile& file = reading.file;
  const PlyHeader header = read_ply_header(file.bytes(), file.path());
  refuse_other_content(header, file.path());

  Mesh& mesh = reading.result.mesh;
  const PlyTable vertices(file.bytes(), header, "vertex", file.path());
  const Column x = vertices.column("x"), y = vertices.column("y"), z = vertices.column("z");
  reading.set_vertices(vertices.rows(), [&](std::size_t row) { return Origin{x[row], y[row], z[row]}; });

  const char* list = header.find("face")->find("vertex_index") != nullptr ? "vertex_index" : "vertex_indices";
  const PlyTable faces(file.bytes(), header, "face", file.path(), list);
  if (faces.list_lengths().back() == 0) throw Error(ErrorKind::kBadInput, kEndsInZeros, file.path());
  const Column indices = faces.list_values();
  mesh.triangles.reserve(faces.rows());
  std::vector<std::uint32_t> corners;
  for (std::size_t face = 0, next = 0; face < faces.rows(); ++face) {
    corners.resize(faces.list_lengths()[face]);
    for (std::uint32_t& corner : corners) {
      const double index = indices[next++];
      if (!(index >= 0 && index < static_cast<double>(vertices.rows()))) {
        throw Error(
            ErrorKind::kBadInput,
            "index " + to_fixed(index, 0) + " is out of range: there are " + with_commas(vertices.rows()) + " vertices",
            file.path(), "face " + with_commas(face + 1));
      }
      corner = static_cast<std::uint32_t>(index);
    }
    add_polygon(mesh, corners);
  }
}

std::string ply_bytes(const Mesh& mesh, Origin origin, const HeaderLines& header) {
  std::string bytes = "ply\nformat binary_little_endian 1.0\n";
  for (const std::string& line : header) bytes.append("comment ").append(line).append("\n");
  bytes += "element vertex " + std::to_string(mesh.vertices.size());
  for (const char* axis : {"x", "y", "z"})
    bytes.append(origin.is_zero() ? "\nproperty float " : "\nproperty double ").append(axis);
  bytes += "\nelement face " + std::to_string(mesh.triangles.size()) +
           "\nproperty list uchar uint vertex_indices\nend_header\n";
  bytes.reserve(bytes.size() + mesh.vertices.size() * sizeof(Vec3) + mesh.triangles.size() * (1 + sizeof(Triangle)));
  if (origin.is_zero()) {
    bytes += bytes_of(mesh.vertices);
  } else {
    for (const Vec3 vertex : mesh.vertices) bytes += bytes_of_one(origin.stored(vertex));
  }
  for (const Triangle& triangle : mesh.triangles) {
    bytes += '\3';
    bytes += bytes_of_one(triangle);
  }
  return bytes;
}

}  // namespace groundwork::mesh_io
