#include "edit/splittable_mesh.h"

#include <utility>

#include "edge_key.h"

namespace groundwork {

SplittableMesh::SplittableMesh(Mesh mesh)
    : mesh_(std::move(mesh)),
      first_count_(mesh_.triangles.size()),
      first_half_(first_count_, kWhole),
      marks_(first_count_),
      first_corner_(mesh_.vertices.size(), kNone),
      corner_count_(mesh_.vertices.size()),
      next_corner_(3 * first_count_) {
  for (std::uint32_t triangle = 0; triangle < first_count_; ++triangle) link(triangle);
}

int SplittableMesh::longest_side(const Triangle& triangle) const {
  int longest = 0;
  for (const int side : {1, 2}) {
    if (length(edge_vector(triangle, side)) > length(edge_vector(triangle, longest))) longest = side;
  }
  return longest;
}

SplittableMesh::Pieces SplittableMesh::pieces_of(const Pieces& triangles) const {
  Pieces pieces;
  pieces.reserve(triangles.size());
  for (const std::uint32_t triangle : triangles) add_pieces(triangle, pieces, [](std::uint32_t) { return true; });
  return pieces;
}

void SplittableMesh::plan_split(std::uint32_t a, std::uint32_t b, Vec3d at) {
  if (!planned_.emplace(edge_key(a, b), mesh_.vertices.size()).second) return;
  mesh_.vertices.push_back(at.rounded());
  first_corner_.push_back(kNone);
  corner_count_.push_back(0);
}

void SplittableMesh::plan_split_at_vertex(std::uint32_t a, std::uint32_t b, std::uint32_t vertex) {
  planned_.emplace(edge_key(a, b), vertex);
}

bool SplittableMesh::split_planned_edges() {
  // A map that is merely cleared keeps its buckets, and would be slow to clear from then on.
  const auto planned = std::exchange(planned_, {});
  Pieces touched;
  for (const auto& [key, vertex] : planned) add_pieces_at_edge(key >> 32, key & UINT32_MAX, touched);
  std::sort(touched.begin(), touched.end());
  for (const std::uint32_t piece : touched) {
    if (!is_piece(piece)) continue;
    Triangle splits{kNone, kNone, kNone};
    for (int side = 0; side < 3; ++side) {
      const auto found = planned.find(edge_key(mesh_.triangles[piece][side], mesh_.triangles[piece][(side + 1) % 3]));
      if (found != planned.end()) splits[side] = found->second;
    }
    split(piece, splits);
  }
  return !planned.empty();
}

Mesh SplittableMesh::finish() && {
  auto triangles = mapped(pieces_of(indices_below(first_count_)), [&](std::uint32_t i) { return mesh_.triangles[i]; });
  return {std::move(mesh_.vertices), std::move(triangles)};
}

void SplittableMesh::link(std::uint32_t triangle) {
  for (std::uint32_t corner = 3 * triangle; const std::uint32_t vertex : mesh_.triangles[triangle]) {
    next_corner_[corner] = std::exchange(first_corner_[vertex], corner);
    ++corner_count_[vertex];
    ++corner;
  }
}

void SplittableMesh::add_pieces_at_edge(std::uint32_t a, std::uint32_t b, Pieces& pieces) {
  if (corner_count_[a] > corner_count_[b]) std::swap(a, b);  // the hub of a fan has very many
  for (std::uint32_t* corner = &first_corner_[a]; *corner != kNone;) {
    const std::uint32_t triangle = *corner / 3;
    if (!is_piece(triangle)) {
      *corner = next_corner_[*corner];
      --corner_count_[a];
      continue;
    }
    if (std::ranges::count(mesh_.triangles[triangle], b) > 0) pieces.push_back(triangle);
    corner = &next_corner_[*corner];
  }
}

// `splits` has the vertex to put into each side, if any. The longest goes first, which gives the fattest pieces.
void SplittableMesh::split(std::uint32_t triangle, const Triangle& splits) {
  const Triangle whole = mesh_.triangles[triangle];
  int first = -1;
  for (int side = 0; side < 3; ++side) {
    if (splits[side] == kNone) continue;
    if (first < 0 || length(edge_vector(whole, side)) > length(edge_vector(whole, first))) first = side;
  }
  if (first < 0) return link(triangle);
  const int second = (first + 1) % 3, third = (first + 2) % 3;
  const std::uint32_t half = first_half_[triangle] = mesh_.triangles.size();
  mesh_.triangles.push_back({whole[first], splits[first], whole[third]});
  mesh_.triangles.push_back({splits[first], whole[second], whole[third]});
  first_half_.resize(half + 2, kWhole);
  marks_.resize(half + 2, is_marked(triangle));
  next_corner_.resize(3 * mesh_.triangles.size());
  split(half, {kNone, kNone, splits[third]});
  split(half + 1, {kNone, splits[second], kNone});
}

}  // namespace groundwork
