#include "groundwork/core/error.h"
#include "groundwork/core/lists.h"
#include "groundwork/core/text.h"
#include "kit/proposal.h"

namespace groundwork::tiles {

void import_kit(const std::vector<FolderTile>& files, const ImportSettings& settings, Draft& draft) {
  const std::filesystem::path folder = files[0].file.parent_path();
  PieceReader reader;
  Kit kit;
  for (const FolderTile& file : files) {
    Surveyed& piece = kit.pieces.emplace_back(Surveyed{file, reader.read(file.file)});
    piece.surfaces = merged(*piece.piece);
    piece.box = piece.piece->box();
  }
  draft.files.insert(draft.files.end(), reader.files.begin(), reader.files.end());
  draft.version = 2;

  std::optional<float> width_m = settings.cell_size_m ? settings.cell_size_m->x : settings.cell_width_m;
  const bool is_guess = !width_m;
  if (is_guess) width_m = find_cell_width(mapped(kit.pieces, &Surveyed::surfaces));
  if (!width_m)
    throw Error(ErrorKind::kUsage, "no piece is square or a wall, so give `cell_width_m`", folder)
        .about({"cell_width_m"});
  kit.cell_m = *width_m;
  draft.notes.push_back("A cell is " + to_text(kit.cell_m) + " m wide" +
                        (is_guess ? ", guessed from the pieces' sizes" : ""));
  draft.set("dimensions", "2");
  draft.set("adjacency", "\"sockets\"");
  draft.set("cell_size", to_text(kit.cell_m));
  draft.set("share_weights", "true");
  survey(kit);

  Proposal proposal(kit, draft);
  if (!has_roads(kit) && has_walls(kit)) {
    propose_rooms(proposal);
  } else if (!kit.of_shape(Surveyed::Shape::kGround).empty()) {
    propose_town(proposal);
  } else {
    throw Error(ErrorKind::kBadInput,
                "no piece is ground or a wall for a cell of " + to_text(kit.cell_m) +
                    " m; if its cells have another width, give `cell_width_m`",
                folder)
        .about({"cell_width_m"});
  }
  const auto count_of = [&](KitPiece::Role role) {
    return std::ranges::count(kit.pieces, role, [](const Surveyed& piece) { return piece.account.role; });
  };
  if (count_of(KitPiece::Role::kLeftOut) > 2 * count_of(KitPiece::Role::kTile)) {
    draft.warnings.emplace_back(
        "far more pieces are left out than became tiles: the cell's width may be wrong, the kit may lack ground, or it "
        "may be one of blocks that stack");
  }
  draft.pieces = mapped(kit.pieces, &Surveyed::account);
}

}  // namespace groundwork::tiles
