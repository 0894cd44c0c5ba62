#include "input.h"

#include "common/json_values.h"

namespace groundwork::cli {
namespace fs = std::filesystem;

CollisionSource locate(const fs::path& path, Console& console) {
  CollisionSource source = find_collision(path);
  for (const std::string& note : source.notes) console.warn(note);
  if (!source.found()) throw Error(ErrorKind::kBadInput, source.why_none, path);
  const std::size_t others = source.files.size() - 1;
  if (source.files[0] != path) {
    console.info("Using " + source.files[0].string() + (others > 0 ? " and " + with_commas(others) + " more" : ""));
  }
  return source;
}

LciFile open_chunks(const CollisionSource& source, Console& console) {
  const OpenCollision opened = open_collision(source);
  if (opened.from_source != Transform{}) {
    console.info("Positions are Z-up metres; the matrix from the mesh's is " + json_of(opened.from_source).dump());
  }
  return opened.file;
}

std::vector<fs::path> files_of(const CollisionSource& source, const fs::path& named) {
  std::vector<fs::path> files = source.files;
  files.push_back(named);
  return files;
}

}  // namespace groundwork::cli
