// Aligns parts of the corpus scans whose true poses are known, and prints a line for each trial.
// Usage: bench_align CORPUS.json KIND FIRST_SEED SEEDS NAME[:OTHER]...
//   parts      two parts that share 40 % of the scan but not one splat; one is turned, scaled and exposed anew
//   rigid      the same, without a scale
//   narrow     as rigid, but they share 15 %
//   apart      two parts that share nothing
//   mirrored   as parts, but one is mirrored, so that no pose is right
//   unrelated  the scan NAME and the scan OTHER
//   mesh       the mesh file OTHER, which lies on the scan, turned and moved; odd seeds also look for a scale
#include <cstdio>
#include <ctime>
#include <string>

#include "groundwork/align/align.h"
#include "groundwork/containers/json.h"
#include "groundwork/core/random.h"
#include "groundwork/mesh/io.h"
#include "groundwork/splat/read.h"

using namespace groundwork;

namespace {

struct Scan {
  Splats splats;
  Vec3 up;
  double unit_m = 1;
};

Scan read_scan(const std::filesystem::path& corpus, const std::string& name) {
  for (const JsonValue& entry : JsonValue::read(corpus).items()) {
    if (entry["name"].string() != name) continue;
    std::vector<std::filesystem::path> files;
    for (const JsonValue& file : entry["files"].items()) files.push_back(corpus.parent_path() / file.string());
    return {read_splats(files, {SplatDetail::kBaseColour}).splats, normalized(entry["up"].vec3()),
            entry.has("metres_per_unit") ? entry["metres_per_unit"].number() : 1};
  }
  throw Error(ErrorKind::kUsage, "has no scan named " + name, corpus);
}

Transform random_pose(Random& random, bool scales) {
  const Vec3 x = random.direction(), y = normalized(cross(x, random.direction()));
  const float scale = scales ? std::pow(3.f, random.uniform(-1, 1)) : 1;
  return make_transform(random.direction() * 20, quat_from_axes({x, y, cross(x, y)}), {scale, scale, scale});
}

// Cut across a level direction. Each splat goes to one part at most, and the moving part is the thinner.
std::array<Splats, 2> parts_of(const Scan& scan, float shared, Random& random) {
  const Vec3 along = normalized(cross(scan.up, random.direction()));
  std::vector<float> places;
  for (const Vec3 mean : scan.splats.means) places.push_back(dot(mean, along));
  std::vector<float> sorted = places;
  std::sort(sorted.begin(), sorted.end());
  const auto place_at = [&](float share) { return sorted[static_cast<std::size_t>(share * sorted.size())]; };
  const float thinner = random.uniform(0.2f, 0.4f);
  std::array<std::vector<std::uint32_t>, 2> kept;
  for (std::uint32_t i = 0; i < places.size(); ++i) {
    const float lot = random.uniform();
    if (lot < thinner && places[i] > place_at(0.5f - shared / 2)) kept[0].push_back(i);
    if (lot > 0.4f && places[i] < place_at(0.5f + shared / 2)) kept[1].push_back(i);
  }
  std::array parts{subset(scan.splats, kept[0]), subset(scan.splats, kept[1])};
  const float exposure = random.uniform(0.8f, 1.2f), black = -0.5f / kShDegree0;
  for (Vec3& dc : parts[0].dc) dc = dc * exposure + Vec3{black, black, black} * (1 - exposure);
  return parts;
}

void mirror(Splats& splats) {
  for (Vec3& mean : splats.means) mean.x = -mean.x;
  for (Quat& q : splats.rotations) q = {q.w, q.x, -q.y, -q.z};
}

void run_trial(const std::string& kind, const std::string& name, int seed, const Scan& scan, const Scan& other,
               const Mesh& mesh) {
  Random random(seed * 1000 + scan.splats.size());
  const bool scales = kind == "mesh" || kind == "unrelated" ? seed % 2 == 1 : kind != "rigid" && kind != "narrow";
  const Transform moved = random_pose(random, scales);
  std::array<Splats, 2> parts{other.splats, scan.splats};
  if (kind != "mesh" && kind != "unrelated")
    parts = parts_of(scan, kind == "narrow" ? 0.15f : kind == "apart" ? -0.1f : 0.4f, random);
  if (kind == "mirrored") mirror(parts[0]);
  parts[0] = transformed(std::move(parts[0]), moved);

  const std::clock_t start = std::clock();
  const align::Surface moving = kind == "mesh" ? align::surface_of(transformed(mesh, moved)) : align::surface_of(parts[0]);
  const align::Alignment found = align::align(moving, align::surface_of(parts[1]), {scales});
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  // Over the whole of the moving part's foreground, and not only where it overlaps.
  const Transform truth = moved.inverse();
  double squares = 0;
  for (const Vec3 point : moving.sharpest().positions) squares += std::pow(length(found.pose.point(point) - truth.point(point)), 2);
  constexpr const char* kVerdicts[] = {"sure", "ambiguous", "weak", "unrelated"};
  std::printf("%-9s %-22s %3d %-9s %8.2f cm %7.3f deg %5.1f s  agreement %.2f shared %.2f texture %5.2f rival %.2f\n", kind.c_str(),
              name.c_str(), seed, kVerdicts[static_cast<int>(found.verdict)],
              100 * scan.unit_m * std::sqrt(squares / moving.sharpest().positions.size()), align::turn_degrees(found.pose * moved),
              seconds, found.fit.agreement, found.fit.shared_detail, found.fit.texture.value_or(0), found.pairs_rms);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 6) throw Error(ErrorKind::kUsage, "usage: bench_align CORPUS.json KIND FIRST_SEED SEEDS NAME[:OTHER]...");
  const std::string kind = argv[2];
  for (int i = 5; i < argc; ++i) {
    const std::string names = argv[i], name = names.substr(0, names.find(':')), second = names.substr(names.find(':') + 1);
    const Scan scan = read_scan(argv[1], name), other = kind == "unrelated" ? read_scan(argv[1], second) : Scan{};
    const Mesh mesh = kind == "mesh" ? read_mesh(second).mesh : Mesh{};
    for (int seed = std::stoi(argv[3]); seed < std::stoi(argv[3]) + std::stoi(argv[4]); ++seed)
      run_trial(kind, kind == "mesh" ? name : names, seed, scan, other, mesh);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
