#include "commands.h"

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("gscollide", "Collision meshes for Gaussian-splat scans");
  add_scan_commands(program);
  add_align_command(program);
  add_web_commands(program);
  add_body_commands(program);
  return program.run(argc, argv);
}
