#include "commands.h"

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("tileworld", "Valid 2D and 3D worlds of any size from a set of tiles");
  add_import(program);
  add_check(program);
  add_bake(program);
  add_generate(program);
  add_verify(program);
  return program.run(argc, argv);
}
