#include "input.h"

namespace groundwork::jobs {

CollisionSource locate(const Path& path, Log& log) {
  CollisionSource source = find_collision(path);
  for (const std::string& note : source.notes) log.warn(note);
  if (!source.found()) throw Error(ErrorKind::kBadInput, source.why_none, path);
  const std::size_t others = source.files.size() - 1;
  if (source.files[0] != path) {
    log.info("Using " + source.files[0].string() + (others > 0 ? " and " + with_commas(others) + " more" : ""));
  }
  return source;
}

LciFile open_chunks(const CollisionSource& source, Log& log) {
  const OpenCollision opened = open_collision(source);
  if (opened.from_source != Transform{}) {
    log.info("Positions are Z-up metres; the matrix from the mesh's is " + json_of(opened.from_source).dump());
  }
  return opened.file;
}

}  // namespace groundwork::jobs
