// bench_clouds sample MESH COUNT NOISE CLOUD    writes points of the mesh
// bench_clouds compare MESH OTHER               prints how far apart two meshes lie, in centimetres
#include <cstdio>
#include <numeric>
#include <string>

#include "cloud/sampling.h"
#include "groundwork/cloud/point_cloud.h"
#include "groundwork/mesh/io.h"
#include "groundwork/rays/distance.h"

using namespace groundwork;

namespace {

void print_distances(const char* name, const Mesh& from, const Mesh& to) {
  std::vector<float> distances = SurfaceDistance(to).to(test::points_on(from, 100'000, 0));
  std::ranges::sort(distances);
  const auto at = [&](int percent) { return 100.0 * distances[distances.size() * percent / 100]; };
  const double mean = 100 * std::accumulate(distances.begin(), distances.end(), 0.0) / distances.size();
  std::printf("  %s: median %.2f cm, mean %.2f, 90 %% within %.2f\n", name, at(50), mean, at(90));
}

}  // namespace

int main(int count, char** arguments) {
  const std::vector<std::string> words(arguments + 1, arguments + count);
  if (words.size() == 5 && words[0] == "sample") {
    PointCloud cloud;
    cloud.positions = test::points_on(read_mesh(words[1]).mesh, std::stoul(words[2]), std::stof(words[3]));
    write_point_cloud(words[4], cloud);
  } else if (words.size() == 3 && words[0] == "compare") {
    const Mesh truth = read_mesh(words[1]).mesh, made = read_mesh(words[2]).mesh;
    print_distances("made to true", made, truth);
    print_distances("true to made", truth, made);
  } else {
    return 2;
  }
}
