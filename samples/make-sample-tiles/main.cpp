#include <algorithm>
#include <cstdio>

#include "groundwork/core/error.h"
#include "groundwork/image/png.h"
#include "harbour.h"
#include "kits.h"

namespace {

using namespace groundwork;

// A road from the middle to each of the named sides: left, right, up or down.
Image draw_road(std::string_view sides) {
  constexpr int kSide = 16;
  Image image(kSide, kSide);
  const auto reach = [&](char side) { return sides.find(side) == std::string_view::npos ? 0 : kSide; };
  for (int y = 0; y < kSide; ++y) {
    for (int x = 0; x < kSide; ++x) {
      const int u = 2 * x + 1 - kSide, v = 2 * y + 1 - kSide;  // in half pixels from the middle
      const int du = u - std::clamp(u, -reach('l'), reach('r')), dv = v - std::clamp(v, -reach('u'), reach('d'));
      const int squared = sides.empty() ? kSide * kSide : std::min(du * du + v * v, u * u + dv * dv);
      const bool tuft = std::abs(u) + std::abs(v) == 12 && std::abs(std::abs(u) - std::abs(v)) == 2;
      image.at(x, y) = squared < 30   ? Rgba{226, 200, 150}
                       : squared < 60 ? Rgba{168, 138, 96}
                       : tuft         ? Rgba{104, 164, 78}
                                      : Rgba{122, 182, 90};
    }
  }
  return image;
}

}  // namespace

int main(int argc, char** argv) {
  const std::string_view first = argc == 2 ? argv[1] : "";
  if (first.empty() || first.starts_with('-')) {
    std::fputs("usage: make-sample-tiles FOLDER\nDraws the tiles of samples/tiles again.\n", stderr);
    return 2;
  }
  try {
    const std::filesystem::path folder = first;
    for (const auto& [name, sides] :
         {std::pair{"grass", ""}, {"straight", "lr"}, {"bend", "ru"}, {"junction", "lrd"}}) {
      write_png(folder / "roads" / (std::string(name) + ".png"), draw_road(sides));
    }
    samples::write_harbour(folder / "harbour");
    samples::write_village(folder / "village");
    samples::write_keep(folder / "keep");
    return 0;
  } catch (const Error& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 4;
  }
}
