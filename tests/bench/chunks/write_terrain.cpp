// usage: bench_chunks SIDE_M QUADS_ACROSS OUT.ply
#include <string>

#include "groundwork/mesh/io.h"
#include "groundwork/samples/terrain.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  if (argc != 4) return 2;
  MeshWriteSettings settings;
  settings.frame = Frame{};
  write_mesh(argv[3], samples::make_terrain(std::stof(argv[1]), std::stoi(argv[2])), settings);
  return 0;
}
