#include <cstdio>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"
#include "groundwork/samples/rooms.h"
#include "groundwork/splat/write.h"

int main(int argc, char** argv) {
  using namespace groundwork;
  const std::string_view first = argc == 2 ? argv[1] : "";
  if (first.empty() || first.starts_with('-')) {
    const bool asked = first == "--help" || first == "-h";
    std::fputs("usage: make-sample-scene OUT.ply\nWrites a splat scene of two rooms, +z up, in metres.\n",
               asked ? stdout : stderr);
    return asked ? 0 : 2;
  }
  try {
    const Splats splats = samples::make_rooms().splats;
    write_splat_ply(first, splats);
    std::printf("Wrote %s: %s splats\n", argv[1], with_commas(splats.size()).c_str());
    return 0;
  } catch (const Error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 4;
  }
}
