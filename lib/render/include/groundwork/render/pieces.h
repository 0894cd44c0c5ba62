#pragma once

#include <string>
#include <vector>

#include "groundwork/image/image.h"
#include "groundwork/mesh/mesh.h"

namespace groundwork {

// Positions are in metres. Text outside ASCII is drawn as question marks.
struct PiecesContent {
  std::string title, figures;  // the two lines of the heading
  Mesh input;
  std::vector<Mesh> pieces;  // facing outward
  bool pieces_are_closed = true;
  Vec3 up{0, 0, 1};
  bool is_room = false;  // it is then cut open at head height over its main floor, and seen from above
};

// One sheet: views of the input, and under each the same with the pieces over it, in a colour each.
Image render_pieces(const PiecesContent& content);

}  // namespace groundwork
