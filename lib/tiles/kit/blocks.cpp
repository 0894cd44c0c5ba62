// Sockets for blocks that stack: two pieces fit where their meshes leave the same outline on the face between them.
#include "groundwork/core/text.h"
#include "import/draft.h"
#include "pieces/piece.h"
#include "set/orientation.h"

namespace groundwork::tiles {
namespace {

// Lengths here are in cells, from the centre of the cell or face.
constexpr float kTolerance = 0.004f;

struct Stroke {
  Vec3 from, to;  // with z = 0
};
using Outline = std::vector<Stroke>;

Outline outline_on(const Mesh& mesh, int side) {
  const int axis = side / 2;
  const auto flat = [axis](Vec3 p) { return Vec3{axis == 0 ? p.y : p.x, axis == 2 ? p.y : p.z, 0}; };
  Outline outline;
  for (const Triangle& triangle : mesh.triangles) {
    std::array<float, 3> beyond{};
    for (int i = 0; i < 3; ++i) {
      beyond[i] = mesh.vertices[triangle[i]][axis] * (side % 2 == 0 ? -1 : 1) - 0.5f;
      if (std::abs(beyond[i]) < kTolerance) beyond[i] = 0;
    }
    // Only what arrives from inside the cell counts: a cap in the face itself is hidden by the neighbour.
    if (std::min({beyond[0], beyond[1], beyond[2]}) >= 0) continue;
    std::vector<Vec3> points;
    for (int i = 0; i < 3; ++i) {
      const int j = (i + 1) % 3;
      const Vec3 a = mesh.vertices[triangle[i]], b = mesh.vertices[triangle[j]];
      if (beyond[i] == 0) points.push_back(flat(a));
      if (beyond[i] * beyond[j] < 0) points.push_back(flat(a + (b - a) * (beyond[i] / (beyond[i] - beyond[j]))));
    }
    if (points.size() == 2 && points[0] != points[1]) outline.push_back({points[0], points[1]});
  }
  return outline;
}

bool is_near(const Outline& outline, Vec3 point) {
  return std::any_of(outline.begin(), outline.end(), [point](const Stroke& stroke) {
    const Vec3 along = stroke.to - stroke.from, offset = point - stroke.from;
    return length(offset - along * std::clamp(dot(offset, along) / dot(along, along), 0.0f, 1.0f)) <= kTolerance;
  });
}

// However the two are cut into strokes.
bool covers(const Outline& outline, const Outline& other) {
  for (const Stroke& stroke : other) {
    const int steps = 1 + static_cast<int>(length(stroke.to - stroke.from) / (4 * kTolerance));
    for (int step = 0; step <= steps; ++step) {
      if (!is_near(outline, stroke.from + (stroke.to - stroke.from) * (static_cast<float>(step) / steps))) return false;
    }
  }
  return true;
}

Outline oriented_outline(Outline outline, int orientation) {
  for (Stroke& stroke : outline) {
    stroke = {oriented_vector(stroke.from, orientation, 3), oriented_vector(stroke.to, orientation, 3)};
  }
  return outline;
}

// An outline that is new joins those that are `known`.
std::string label_of(const Outline& outline, std::vector<Outline>& known) {
  if (outline.empty()) return "\"open\"";
  std::size_t index = 0;
  while (index < known.size() && !(covers(known[index], outline) && covers(outline, known[index]))) ++index;
  if (index == known.size()) known.push_back(outline);
  return "\"s" + std::to_string(index + 1) + "\"";
}

// Each stretch of the face is named after the outline as it looks from there, so turns and mirrors work out.
std::string socket_of(const Outline& outline, int side, std::vector<Outline>& known) {
  std::vector<std::string> labels;
  for (int turn = 0; turn < (side < 4 ? 1 : 4); ++turn) {
    for (const int mirror : {0, 4})
      labels.push_back(label_of(oriented_outline(outline, (4 - turn) % 4 + mirror), known));
  }
  return std::ranges::count(labels, labels[0]) == std::ssize(labels) ? labels[0] : json_list(labels);
}

// Where the pieces' origin lies in the cell: at its middle or at one end of each axis, whichever holds them best.
Vec3 find_origin(const Box& all, Vec3 cell) {
  Vec3 origin;
  for (int axis = 0; axis < 3 && !all.empty(); ++axis) {
    float least = kInfinity;
    for (const float share : axis == 2 ? std::array{0.0f, 0.5f, 1.0f} : std::array{0.5f, 0.0f, 1.0f}) {
      const float overhang =
          std::max({-share - all.min[axis] / cell[axis], all.max[axis] / cell[axis] + share - 1, 0.0f});
      if (overhang + kTolerance >= least) continue;
      least = overhang;
      origin[axis] = share * cell[axis];
    }
  }
  return origin;
}

}  // namespace

bool import_blocks(std::vector<FolderTile>& pieces, Vec3 cell_size_m, Draft& draft) {
  std::vector<Mesh> meshes;
  Box all;
  PieceReader reader;
  for (const FolderTile& piece : pieces) {
    meshes.push_back(reader.read(piece.file)->mesh());
    for (const Vec3 vertex : meshes.back().vertices) all.grow(vertex);
  }
  const Vec3 origin = find_origin(all, cell_size_m);
  for (Mesh& mesh : meshes) {
    for (Vec3& vertex : mesh.vertices) {
      for (int axis = 0; axis < 3; ++axis) {
        vertex[axis] = (vertex[axis] + origin[axis]) / cell_size_m[axis] - 0.5f;
        if (std::abs(vertex[axis]) >= 0.9f) return false;
      }
    }
  }
  draft.set("dimensions", "3");
  draft.set("adjacency", "\"sockets\"");
  draft.set("mesh_origin", json_list({to_text(origin.x), to_text(origin.y), to_text(origin.z)}));
  std::vector<Outline> known;
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    Draft::Members sockets;
    for (int side = 0; side < 6; ++side)
      sockets.emplace_back(kSideNames[side], socket_of(outline_on(meshes[i], side), side, known));
    pieces[i].members.emplace_back("mesh", draft.path_to(pieces[i].file));
    pieces[i].members.emplace_back("sockets", json_object(sockets));
  }
  return true;
}

}  // namespace groundwork::tiles
