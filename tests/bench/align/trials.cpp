// Aligns parts of the corpus scans whose true poses are known, and prints a line for each trial.
// Usage: bench_align CORPUS.json KIND FIRST_SEED SEEDS NAME[:OTHER]...
//   parts      two parts that share 40 % of the scan but not one splat; one is turned, scaled and exposed anew
//   rigid      the same, without a scale
//   points     as parts, but one is only its splats' centres, with noise and no colour
//   narrow     as rigid, but they share 15 %
//   pairs      as parts, but they share 10 %, and four pairs are given, each up to 5 cm off
//   apart      two parts that share nothing
//   mirrored   as parts, but one is mirrored, so that no pose is right
//   unrelated  the scan NAME and the scan OTHER
//   mesh       the mesh file OTHER, which lies on the scan, turned and moved
// For `apart`, `unrelated` and `mesh`, odd seeds also look for a scale.
#include <cstdio>
#include <ctime>
#include <string>

#include "align/parts.h"
#include "groundwork/align/align.h"
#include "groundwork/containers/json.h"
#include "groundwork/mesh/io.h"
#include "groundwork/splat/read.h"

using namespace groundwork;

namespace {

struct Scan {
  Splats splats;
  Vec3 up;
  float unit_m = 1;
};

Scan read_scan(const std::filesystem::path& corpus, const std::string& name) {
  for (const JsonValue& entry : JsonValue::read(corpus).items()) {
    if (entry["name"].string() != name) continue;
    std::vector<std::filesystem::path> files;
    for (const JsonValue& file : entry["files"].items()) files.push_back(corpus.parent_path() / file.string());
    return {read_splats(files, {SplatDetail::kBaseColour}).splats, normalized(entry["up"].vec3()),
            entry.has("metres_per_unit") ? static_cast<float>(entry["metres_per_unit"].number()) : 1};
  }
  throw Error(ErrorKind::kUsage, "has no scan named " + name, corpus);
}

void mirror(Splats& splats) {
  for (Vec3& mean : splats.means) mean.x = -mean.x;
  for (Quat& q : splats.rotations) q = {q.w, q.x, -q.y, -q.z};
}

// Far apart, as a user would pick them, and among the splats that both parts reach.
std::vector<Vec3> picked_places(const test::Parts& parts, Random& random) {
  std::vector<Vec3> places;
  while (places.size() < 4) {
    Vec3 best;
    float widest = -1;
    for (int attempt = 0; attempt < 8; ++attempt) {
      const Vec3 place = parts.shared[random.below(parts.shared.size())];
      float gap = kInfinity;
      for (const Vec3 other : places) gap = std::min(gap, length(place - other));
      if (gap > widest) best = place;
      widest = std::max(widest, gap);
    }
    places.push_back(best);
  }
  return places;
}

// Pairs from a narrow strip may lie on one line.
align::Alignment aligned_or_refused(const align::Surface& moving, const align::Surface& fixed,
                                    const align::Settings& settings) try {
  return align::align(moving, fixed, settings);
} catch (const Error& error) {
  if (error.settings().empty()) throw;
  return {};
}

void run_trial(const std::string& kind, const std::string& name, int seed, const Scan& scan, const Scan& other,
               const Mesh& mesh) {
  Random random(seed * 1000 + scan.splats.size());
  const bool is_whole = kind == "mesh" || kind == "unrelated";
  align::Settings settings{is_whole || kind == "apart" ? seed % 2 == 1 : kind != "rigid" && kind != "narrow"};
  const Transform moved = test::random_pose(random, settings.finds_scale);
  const float shared = kind == "narrow" ? 0.15f : kind == "pairs" ? 0.1f : kind == "apart" ? -0.1f : 0.4f;
  test::Parts parts = is_whole ? test::Parts{other.splats, scan.splats, {}}
                               : test::parts_of(scan.splats, scan.up, shared, test::Thinning(seed % 3), random);
  if (kind == "mirrored") mirror(parts.moving);
  PointCloud cloud;
  for (std::size_t i = 0; kind == "points" && i < parts.moving.size(); ++i)
    cloud.positions.push_back(moved.point(parts.moving.means[i] + random.direction() * (0.005f / scan.unit_m)));
  for (const Vec3 place : kind == "pairs" ? picked_places(parts, random) : std::vector<Vec3>{})
    settings.pairs.push_back(
        {moved.point(place), place + random.direction() * (random.uniform(0, 0.05f) / scan.unit_m)});
  parts.moving = transformed(std::move(parts.moving), moved);

  const std::clock_t start = std::clock();
  const align::Surface moving = kind == "mesh"     ? align::surface_of(transformed(mesh, moved))
                                : kind == "points" ? align::surface_of(cloud)
                                                   : align::surface_of(parts.moving);
  const align::Alignment found = aligned_or_refused(moving, align::surface_of(parts.fixed), settings);
  const double seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;

  // Over all of the moving part, and not only where it overlaps.
  std::vector<float> misses;
  for (const Vec3 point : kind == "mesh" ? transformed(mesh, moved).vertices : parts.moving.means)
    misses.push_back(100 * scan.unit_m * length(found.pose.point(point) - moved.inverse().point(point)));
  std::sort(misses.begin(), misses.end());
  constexpr const char* kVerdicts[] = {"sure", "ambiguous", "weak", "other_size", "unrelated"};
  std::printf("%-9s %-22s %3d %-10s %8.2f cm (90%%: %8.2f) %7.3f deg %5.1f s  lock %5.2f agreement %.2f\n",
              kind.c_str(), name.c_str(), seed, kVerdicts[static_cast<int>(found.verdict)], misses[misses.size() / 2],
              misses[misses.size() * 9 / 10], align::turn_degrees(found.pose * moved), seconds, found.fit.lock,
              found.fit.agreement);
  std::fflush(stdout);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc < 6) throw Error(ErrorKind::kUsage, "usage: bench_align CORPUS.json KIND FIRST_SEED SEEDS NAME[:OTHER]...");
  const std::string kind = argv[2];
  for (int i = 5; i < argc; ++i) {
    const std::string names = argv[i], name = names.substr(0, names.find(':')),
                      second = names.substr(names.find(':') + 1);
    const Scan scan = read_scan(argv[1], name), other = kind == "unrelated" ? read_scan(argv[1], second) : Scan{};
    const Mesh mesh = kind == "mesh" ? read_mesh(second).mesh : Mesh{};
    for (int seed = std::stoi(argv[3]); seed < std::stoi(argv[3]) + std::stoi(argv[4]); ++seed)
      run_trial(kind, kind == "mesh" ? name : names, seed, scan, other, mesh);
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 2;
}
