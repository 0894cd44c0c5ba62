#include "commands.h"

int main(int argc, char** argv) {
  using namespace groundwork::cli;
  Program program("lci-pack",
                  "Collision as a grid of chunks, in collision.lci files\n"
                  "Data Organization Format originated from XGRIDS: https://github.com/xgrids/LCCWhitepaper");
  add_split(program);
  add_info(program);
  add_verify(program);
  add_unpack(program);
  add_merge(program);
  add_clip(program);
  add_query(program);
  add_simulate(program);
  return program.run(argc, argv);
}
