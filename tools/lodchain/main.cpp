#include "commands.h"

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("lodchain", "Levels of detail for meshes and splats, with switch points from their measured error");
  add_build(program);
  add_select(program);
  add_preview(program);
  return program.run(argc, argv);
}
