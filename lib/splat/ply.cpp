// 3DGS and 2DGS PLY, and the compressed PLY of PlayCanvas.
#include "decode.h"
#include "formats.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace {

constexpr std::size_t kSplatsPerChunk = 256;

// Three properties that make a vector.
struct Columns3 {
  Columns3() = default;
  Columns3(const PlyTable& table, const std::string& prefix, std::string_view suffixes) {
    for (int k = 0; k < 3; ++k) columns[k] = table.column(prefix + suffixes[k]);
  }
  Vec3 operator[](std::size_t row) const {
    return {value(columns[0], row), value(columns[1], row), value(columns[2], row)};
  }

  Origin precise(std::size_t row) const { return {columns[0][row], columns[1][row], columns[2][row]}; }

  static float value(const Column& column, std::size_t row) {
    const bool plain = column.type == ScalarType::kFloat32 && !column.big_endian;
    return plain ? load<float>(column.data + row * column.stride) : static_cast<float>(column[row]);
  }

  std::array<Column, 3> columns;
};

// The f_rest properties, which are channel-major, by coefficient.
std::vector<Columns3> harmonics_columns(const PlyTable& table, const std::filesystem::path& file) {
  const auto name = [](std::size_t number) { return "f_rest_" + std::to_string(number); };
  std::size_t count = 0;
  while (count < 1000 && table.has(name(count))) ++count;
  if (count % 3 != 0 || sh_degree_of(count / 3) < 0) {
    refuse(file, "has " + std::to_string(count) + " f_rest properties, which fits no degree of harmonics");
  }
  std::vector<Columns3> coefficients(count / 3);
  for (std::size_t i = 0; i < count; ++i)
    coefficients[i % (count / 3)].columns[i / (count / 3)] = table.column(name(i));
  return coefficients;
}

void refuse_unless_splats(const PlyHeader& header, const std::filesystem::path& file) {
  const PlyElement* vertex = header.find("vertex");
  if (vertex != nullptr && (vertex->find("scale_0") != nullptr || vertex->find("rot_0") != nullptr)) return;
  refuse(file, vertex == nullptr ? "has no vertices, and so neither Gaussian splats nor points"
                                 : "is a mesh, not Gaussian splats: its vertices have no scale_0 or rot_0");
}

}  // namespace

Splats read_plain_ply(const InputFile& file, const PlyHeader& header, const SplatReadSettings& settings,
                      SplatRange range) {
  const SplatDetail detail = settings.detail;
  refuse_unless_splats(header, file.path());
  const PlyTable table(file.bytes(), header, "vertex", file.path());
  check_count(table.rows(), file.path());
  const bool is_disc = !table.has("scale_2"), is_linear = table.has("opacity_linear");
  const bool has_dc = table.has("f_dc_0"), has_rgb = !has_dc && table.has("red");
  const Columns3 mean(table, "", "xyz"), scale(table, "scale_", is_disc ? "011" : "012"), axis(table, "rot_", "123");
  const Column w = table.column("rot_0"), opacity = table.column(is_linear ? "opacity_linear" : "opacity");
  Columns3 colour;
  if (has_dc) colour = Columns3(table, "f_dc_", "012");
  if (has_rgb) colour.columns = {table.column("red"), table.column("green"), table.column("blue")};
  const float rgb_range = colour.columns[0].type == ScalarType::kUint8 ? 255 : 1;
  const auto sh = detail == SplatDetail::kHarmonics ? harmonics_columns(table, file.path()) : std::vector<Columns3>();

  const bool is_moved = !settings.origin.is_zero();
  range = range.within(table.rows());
  Splats splats = allocate_splats(range.count, detail, sh_degree_of(sh.size()));
  for_each_splat(range.count, [&](std::size_t i) {
    const std::size_t row = range.first + i;
    const Vec3 xyz = axis[row], dc = has_dc ? colour[row] : has_rgb ? dc_of_colour(colour[row] / rgb_range) : Vec3{};
    const float stored_opacity = Columns3::value(opacity, row);
    splats.means[i] = is_moved ? settings.origin.local(mean.precise(row)) : mean[row];
    splats.sigmas[i] = exp_of(scale[row]);
    if (is_disc) splats.sigmas[i].z = 0;
    splats.rotations[i] = unit_quat({Columns3::value(w, row), xyz.x, xyz.y, xyz.z});
    splats.opacities[i] = is_linear ? std::max(stored_opacity, 0.0f) : sigmoid(stored_opacity);
    // So that a job without colours skips the same splats as one with them.
    if (!is_finite(dc)) splats.opacities[i] = std::nanf("");
    if (!splats.dc.empty()) splats.dc[i] = dc;
    for (std::size_t k = 0; k < sh.size(); ++k) splats.sh[i * sh.size() + k] = sh[k][row];
  });
  return splats;
}

// By Brush's comment or Postshot's, of which the last counts.
SplatMode ply_mode(const PlyHeader& header) {
  const PlyElement* vertex = header.find("vertex");
  if (vertex != nullptr && vertex->find("scale_0") != nullptr && vertex->find("scale_2") == nullptr)
    return SplatMode::k2dgs;
  SplatMode mode = SplatMode::kPlain;
  for (const std::string& comment : header.comments) {
    const std::string lower = to_lower(comment);
    std::string_view words = lower;
    const std::string_view key = take_word(words), value = take_word(words);
    if (key != "splatrendermode:" && key != "antialiased") continue;
    mode = value == "2dgs"                  ? SplatMode::k2dgs
           : value == "mip" || value == "1" ? SplatMode::kAntialiased
                                            : SplatMode::kPlain;
  }
  return mode;
}

bool is_compressed_ply(const PlyHeader& header) {
  const PlyElement* vertex = header.find("vertex");
  return vertex != nullptr && vertex->find("packed_position") != nullptr;
}

Splats read_compressed_ply(const InputFile& file, const PlyHeader& header, const SplatReadSettings& settings,
                           SplatRange range) {
  const SplatDetail detail = settings.detail;
  const PlyTable chunks(file.bytes(), header, "chunk", file.path()), table(file.bytes(), header, "vertex", file.path());
  check_count(table.rows(), file.path());
  if (chunks.rows() * kSplatsPerChunk < table.rows()) {
    refuse(file.path(),
           with_commas(chunks.rows()) + " chunks are too few for " + with_commas(table.rows()) + " splats");
  }
  const auto packed_column = [&](const std::string& name) {
    const Column column = table.column(name);
    if (size_of(column.type) != 4) refuse(file.path(), name + " is not a 32-bit number");
    return column;
  };
  const Column position = packed_column("packed_position"), rotation = packed_column("packed_rotation");
  const Column scale = packed_column("packed_scale"), colour = packed_column("packed_color");
  const Columns3 min_mean(chunks, "min_", "xyz"), max_mean(chunks, "max_", "xyz");
  const Columns3 min_scale(chunks, "min_scale_", "xyz"), max_scale(chunks, "max_scale_", "xyz");
  const bool has_colour_limits = chunks.has("min_r");
  const Columns3 min_colour = has_colour_limits ? Columns3(chunks, "min_", "rgb") : Columns3();
  const Columns3 max_colour = has_colour_limits ? Columns3(chunks, "max_", "rgb") : Columns3();

  std::optional<PlyTable> sh_table;
  std::vector<Columns3> sh;
  if (header.find("sh") != nullptr) {  // opened even when unused, so that a truncated file is always noticed
    sh_table.emplace(file.bytes(), header, "sh", file.path());
    if (sh_table->rows() < table.rows()) refuse(file.path(), "has fewer rows of harmonics than splats");
    if (detail == SplatDetail::kHarmonics) sh = harmonics_columns(*sh_table, file.path());
  }
  const auto harmonic = [](float byte) { return byte == 0 ? -4 : byte == 255 ? 4 : 8 * ((byte + 0.5f) / 256 - 0.5f); };
  const auto shares = [](std::uint32_t bits) {
    return Vec3{unorm(bits, 21, 11), unorm(bits, 11, 10), unorm(bits, 0, 11)};
  };

  range = range.within(table.rows());
  Splats splats = allocate_splats(range.count, detail, sh_degree_of(sh.size()));
  for_each_splat(range.count, [&](std::size_t i) {
    const std::size_t row = range.first + i;
    const std::size_t chunk = row / kSplatsPerChunk;
    const auto turn = rotation.stored<std::uint32_t>(row), rgba = colour.stored<std::uint32_t>(row);
    splats.means[i] = lerp(settings.origin.local(min_mean.precise(chunk)),
                           settings.origin.local(max_mean.precise(chunk)), shares(position.stored<std::uint32_t>(row)));
    splats.sigmas[i] = exp_of(lerp(min_scale[chunk], max_scale[chunk], shares(scale.stored<std::uint32_t>(row))));
    splats.rotations[i] = from_smallest_three(
        {quat_component(turn, 20), quat_component(turn, 10), quat_component(turn, 0)}, turn >> 30, QuatOrder::kWxyz);
    // No unit quaternion packs to zeros.
    splats.opacities[i] = turn == 0 && rgba == 0 ? std::nanf("") : unorm(rgba, 0, 8);
    if (splats.dc.empty()) return;
    const Vec3 rgb{unorm(rgba, 24, 8), unorm(rgba, 16, 8), unorm(rgba, 8, 8)};
    splats.dc[i] = dc_of_colour(has_colour_limits ? lerp(min_colour[chunk], max_colour[chunk], rgb) : rgb);
    for (std::size_t k = 0; k < sh.size(); ++k) {
      const Vec3 bytes = sh[k][row];
      splats.sh[i * sh.size() + k] = {harmonic(bytes.x), harmonic(bytes.y), harmonic(bytes.z)};
    }
  });
  return splats;
}

}  // namespace groundwork::splat_io
