// Each tile follows from what stands at its four corners, so tiles fit wherever they agree on two of them.
#include "harbour.h"

#include <algorithm>
#include <cstdlib>
#include <set>

#include "groundwork/core/files.h"
#include "groundwork/core/text.h"
#include "groundwork/tiles/vox.h"

namespace groundwork::samples {
namespace {

using namespace tiles;

constexpr int kLast = 10, kHalf = kLast / 2;
constexpr Colour kDeep = 0xffc48a2e, kShallow = 0xffdcbc5c, kSand = 0xffa0dcf0, kGrass = 0xff5cbc84,
                 kEarth = 0xff587ca0, kPaving = 0xffb0c0c8, kWall = 0xffdcf0fc, kWindow = 0xff785038,
                 kRoof = 0xff4460dc, kRidge = 0xff5c80f0, kLeaves = 0xff448c38, kYoungLeaves = 0xff4ca450,
                 kWood = 0xff345888, kSail = 0xffffffff;

// A letter for each corner, anticlockwise from -x, -y. On the ground: water, grass or house. Above: air, roof or house.
using Corners = std::string;

int corner_x(int corner) { return corner == 1 || corner == 2 ? kLast : 0; }
int corner_y(int corner) { return corner >= 2 ? kLast : 0; }

// How many voxels the column lies inside the quarters whose letter is one of `letters`.
int depth_in(const Corners& corners, std::string_view letters, int x, int y) {
  int depth = kHalf;
  for (int corner = 0; corner < 4; ++corner) {
    if (letters.find(corners[corner]) != std::string_view::npos) continue;
    depth = std::min(depth, std::max({std::abs(x - corner_x(corner)), std::abs(y - corner_y(corner)), kHalf}) - kHalf);
  }
  return depth;
}

int percent_land(const Corners& corners, int x, int y) {
  int land = 0;
  for (int corner = 0; corner < 4; ++corner) {
    if (corners[corner] != 'w')
      land += (kLast - std::abs(x - corner_x(corner))) * (kLast - std::abs(y - corner_y(corner)));
  }
  return land;
}

Colour wall_at(Int3 at, int depth, int sill) {
  const auto is_bay = [](int along) { return along % kHalf == 0; };
  return depth == 2 && at[2] >= sill && at[2] < sill + 3 && (is_bay(at[0]) || is_bay(at[1])) ? kWindow : kWall;
}

Colour ground_voxel(const Corners& corners, Int3 at) {
  const int land = percent_land(corners, at[0], at[1]), house = depth_in(corners, "h", at[0], at[1]);
  if (at[2] == 0) return kEarth;
  if (at[2] == 1) return land < 15 ? kDeep : land < 45 ? kShallow : kEarth;
  if (at[2] == 2) return land < 45 ? 0 : house > 0 ? kPaving : land < 72 ? kSand : kGrass;
  return house >= 2 ? wall_at(at, house, 5) : 0;
}

Colour upper_voxel(const Corners& corners, Int3 at) {
  const int house = depth_in(corners, "h", at[0], at[1]), below = depth_in(corners, "hr", at[0], at[1]);
  if (house >= 2) return wall_at(at, house, 6);
  if (at[2] == 0) return below >= 2 ? kWall : 0;
  if (house == 1 && depth_in(corners, "ha", at[0], at[1]) == kHalf) return 0;
  return at[2] > below ? 0 : at[2] == kHalf ? kRidge : kRoof;
}

Colour tree_voxel(Int3 at) {
  const int dx = at[0] - kHalf, dy = at[1] - kHalf, dz = at[2] - 7;
  if (dx * dx + dy * dy + 2 * dz * dz <= 10) return dz > 0 ? kYoungLeaves : kLeaves;
  return dx == 0 && dy == 0 && at[2] > 2 && dz < 0 ? kWood : 0;
}

Colour boat_voxel(Int3 at) {
  const int dx = std::abs(at[0] - kHalf), dy = std::abs(at[1] - kHalf);
  if (at[2] == 2) return dy <= 1 && dx + dy <= 3 ? kWood : 0;
  if (dy != 0 || at[2] < 2 || at[2] > 9) return 0;
  return at[0] == 4 ? kWood : at[0] > 4 && at[2] > 3 && 2 * (at[0] - 4) <= 11 - at[2] ? kSail : 0;
}

// One of each set of corners that turn into each other.
std::set<Corners> all_corners(std::string_view letters) {
  std::set<Corners> all;
  for (int code = 0; code < 81; ++code) {
    Corners corners{letters[code % 3], letters[code / 3 % 3], letters[code / 9 % 3], letters[code / 27]},
        least = corners;
    for (int turn = 1; turn < 4; ++turn) {
      std::rotate(corners.begin(), corners.begin() + 1, corners.end());
      least = std::min(least, corners);
    }
    all.insert(least);
  }
  return all;
}

}  // namespace

void write_harbour(const std::filesystem::path& folder) {
  std::string list;
  const auto add = [&](const std::string& name, double weight, const std::function<Colour(Int3)>& voxel) {
    Raster raster({kLast + 1, kLast + 1, kLast + 1});
    for_each_cell({{}, raster.size}, [&](Int3 at) { raster[at] = voxel(at); });
    std::set<Colour> colours(raster.colours.begin(), raster.colours.end());
    colours.erase(0);
    write_vox(folder / (name + ".vox"), raster.size, {colours.begin(), colours.end()},
              [&](const Region&) { return raster; });
    list.append(list.empty() ? "" : ",")
        .append("\n    {\"name\": \"")
        .append(name)
        .append(R"(", "voxels": ")")
        .append(name);
    list.append(R"(.vox", "weight": )").append(to_text(weight)) += '}';
  };
  const auto count = [](const Corners& corners, char letter) {
    return std::count(corners.begin(), corners.end(), letter);
  };
  const auto is_chequered = [](const Corners& c) { return c[0] == c[2] && c[1] != c[0] && c[3] != c[0]; };
  const auto is_odd = [&](const Corners& c) { return is_chequered(c) || is_chequered(c.substr(1) + c[0]); };
  for (const Corners& corners : all_corners("wgh")) {
    if ((count(corners, 'w') > 0 && count(corners, 'h') > 0) || is_odd(corners)) continue;
    const double weight = corners == "wwww" ? 9 : count(corners, 'h') > 2 ? 0.3 : 1;
    add("ground_" + corners, weight, [&](Int3 at) { return ground_voxel(corners, at); });
  }
  add("ground_tree", 4, [](Int3 at) { return tree_voxel(at) | ground_voxel("gggg", at); });
  add("ground_boat", 0.6, [](Int3 at) { return boat_voxel(at) | ground_voxel("wwww", at); });
  for (const Corners& corners : all_corners("arh")) {
    if (is_odd(corners)) continue;
    const bool goes_on = count(corners, 'h') > 0;
    add(corners == "aaaa" ? "air" : (goes_on ? "storey_" : "roof_") + corners, goes_on ? 0.3 : 1,
        [&](Int3 at) { return upper_voxel(corners, at); });
  }
  write_file(
      folder / "tileset.json",
      "{\n  \"version\": 1,\n  \"shared_border\": true,\n  \"rotate\": true,\n  \"cell_size\": 4,\n  \"tiles\": [" +
          list + "\n  ]\n}\n");
}

}  // namespace groundwork::samples
