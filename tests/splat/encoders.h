// Small writers of each format, made from the formats' descriptions, so that the readers are tested without real files.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "groundwork/splat/splats.h"

namespace groundwork::test {

using Files = std::map<std::string, std::string>;

// Means within 2 of the origin, sigmas from 0.01 to 0.3, harmonics within 1.
Splats random_splats(std::size_t count, int sh_degree, std::uint64_t seed);

std::string gzip(const std::string& bytes);
std::string zip(const Files& files, bool deflate);
std::string webp(const std::string& rgba, int width);
void write_files(const std::filesystem::path& folder, const Files& files);

std::string encode_ply(const Splats& splats);
// With 12 floats a chunk.
std::string encode_compressed_ply(const Splats& splats);
// Versions 1 to 3 come out raw.
std::string encode_spz(const Splats& splats, int version);
// Version 1 or 2, of at most 64 splats.
Files encode_sog(const Splats& splats, int version);
std::string encode_dot_splat(const Splats& splats);
// In two sections, each with full and partial buckets.
std::string encode_ksplat(const Splats& splats, int level);
// `node` holds more members for the node, such as "scale":[2,2,2], with a comma behind.
std::string encode_glb(const Splats& splats, const std::string& node = "");
// Two cells. Level 0 has all the splats, and level 1 the first of each cell.
Files encode_lcc(const Splats& splats);

}  // namespace groundwork::test
