// Forms of cloud that our own writer does not make.
#pragma once

#include <lzf.h>

#include <array>
#include <cstdint>
#include <string>

#include "groundwork/containers/bytes.h"
#include "groundwork/geometry/vectors.h"

namespace groundwork::test {

inline std::string pcd_header(std::size_t count, const std::string& encoding) {
  const std::string points = std::to_string(count);
  return "# .PCD v0.7\nVERSION .7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\nWIDTH " + points +
         "\nHEIGHT 1\nVIEWPOINT 0 0 0 1 0 0 0\nPOINTS " + points + "\nDATA " + encoding + "\n";
}

// All of x, then all of y, then all of z.
inline std::string pcd_columns(const std::vector<Vec3>& points) {
  std::string bytes;
  for (int axis = 0; axis < 3; ++axis) {
    for (const Vec3 point : points) bytes += bytes_of_one(point[axis]);
  }
  return bytes;
}

// What follows the header of a compressed PCD.
inline std::string pcd_compressed(const std::string& columns) {
  std::string packed(2 * columns.size() + 16, '\0');
  packed.resize(lzf_compress(columns.data(), columns.size(), packed.data(), packed.size()));
  const std::array<std::uint32_t, 2> sizes{static_cast<std::uint32_t>(packed.size()),
                                           static_cast<std::uint32_t>(columns.size())};
  return std::string(bytes_of_one(sizes)) + packed;
}

}  // namespace groundwork::test
