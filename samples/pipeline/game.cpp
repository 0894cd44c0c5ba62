// Loads what the build made, as a game would.
#include <iostream>

#include "groundwork/chunks/lci.h"
#include "groundwork/physics/files.h"
#include "groundwork/physics/mass.h"
#include "groundwork/tiles/neighbourhoods.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  if (argc != 3) {
    std::cerr << "usage: game OUT_FOLDER TILESET\n";
    return 2;
  }
  const std::filesystem::path folder = argv[1];
  std::cout << LciFile(folder / "Yard.lci").cells().size() << " chunks\n"
            << mass_properties(read_physics_file(folder / "Ramp.physics.json")).mass_kg << " kg\n"
            << (tiles::load_or_bake(tiles::read_tileset(argv[2])).cached ? "baked" : "not baked") << " tiles\n";
}
