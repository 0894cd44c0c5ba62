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
  const Vec3 centre = opened.file.grid().bounds.centre();
  if (source.kind == CollisionSource::Kind::kMesh &&
      !origin_for(1, [&](std::size_t) { return Origin{}.stored(centre); }).is_zero()) {
    log.warn(source.files[0].string() +
             " lies so far from zero that single precision blurs it; to get chunks about a local origin, run `lci-pack "
             "split`");
  }
  if (opened.from_source != Transform{}) {
    log.info("Positions are Z-up metres; the matrix from the mesh's is " + json_of(opened.from_source).dump());
  }
  return opened.file;
}

}  // namespace groundwork::jobs
