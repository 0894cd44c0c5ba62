#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "groundwork/mesh/clip.h"

namespace groundwork {

// Collision for glass, and for what the scan missed. It is never clipped.
struct Additions {
  std::vector<Volume> blockers;
  std::vector<Mesh> proxies;  // already in place

  bool empty() const { return blockers.empty() && proxies.empty(); }
};

struct Edits {
  Clips clips;
  Additions additions;
  std::vector<std::filesystem::path> files;  // all that was read

  bool empty() const { return clips.empty() && additions.empty(); }
};

// Adds the entries of a file in the format of schemas/edits.schema.json, and loads its proxy meshes. Throws kBadInput.
void read_edits(const std::filesystem::path& path, Edits& edits);

class JsonValue;
// The same from a document that is already parsed. Its file is not added to `edits.files`.
void add_edits(const JsonValue& json, Edits& edits);

// All the additions as one mesh.
Mesh surface_of(const Additions& additions);

// Whether the floor at `feet` stays, and no blocker holds `waist`.
bool leaves_standing_room(const Edits& edits, Vec3 feet, Vec3 waist);

// Clips, then adds.
Mesh edited(Mesh mesh, const Edits& edits, double metres_per_unit = 1);

// For cache keys: changes with every shape and with the proxies' triangles, but not with file names or formatting.
std::string fingerprint(const Edits& edits);

}  // namespace groundwork
