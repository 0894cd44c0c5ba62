// Inline, since each source that includes OpenVDB takes half a minute to compile.
#pragma once

#include <openvdb/io/Stream.h>
#include <openvdb/openvdb.h>

#include <sstream>

#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"

namespace groundwork::collide {

inline void write_vdb(const std::filesystem::path& path, const openvdb::GridCPtrVec& grids) {
  std::ostringstream bytes(std::ios::binary);
  openvdb::io::Stream(bytes).write(grids);
  // OpenVDB gives each file a random UUID. One made from the content lets the bytes repeat.
  constexpr std::size_t kUuidAt = 21, kUuidLength = 36;
  std::string file = std::move(bytes).str();
  const std::string digits = Hasher().add(std::string_view(file).substr(kUuidAt + kUuidLength)).hex();
  for (std::size_t i = kUuidAt, next = 0; i < kUuidAt + kUuidLength; ++i) {
    if (file[i] != '-') file[i] = digits.at(next++);
  }
  write_file(path, file);
}

}  // namespace groundwork::collide
