#include "commands.h"

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("gscollide", "Collision meshes for Gaussian-splat scans");
  add_generate(program);
  add_info(program);
  add_check(program);
  add_preview(program);
  add_clip(program);
  add_walk(program);
  add_shapes(program);
  add_probe(program);
  add_drop(program);
  add_responses(program);
  return program.run(argc, argv);
}
