#include "groundwork/chunks/query.h"

#include "commands.h"
#include "common/chunk_report.h"
#include "input.h"

namespace groundwork::cli {
namespace {

struct Options {
  std::filesystem::path file;
  std::vector<std::function<QueryResult(const LciFile&)>> queries;
  bool is_ground = false;
};

// `count` numbers and an optional further one, which is otherwise infinite.
std::vector<float> floats_of(const std::string& text, std::size_t count, bool allows_one_more) {
  const bool has_more = allows_one_more && static_cast<std::size_t>(std::count(text.begin(), text.end(), ',')) == count;
  const std::vector<double> numbers = numbers_of(text, count + has_more);
  std::vector<float> floats(numbers.begin(), numbers.end());
  floats.resize(count + 1, kInfinity);
  return floats;
}

ExitCode query(const Options& options, Console& console) {
  if (options.queries.size() != 1) throw Error(ErrorKind::kUsage, "give one of --ray, --sphere and --ground");
  const LciFile file = open_chunks(locate(options.file, console), console);
  const QueryResult result = options.queries[0](file);
  Json json{{"hit", result.contact.has_value()}};
  std::string text = "No hit";
  if (const auto& contact = result.contact) {
    json[options.is_ground ? "height_m" : "distance_m"] =
        json_of(options.is_ground ? contact->point.z : contact->distance_m);
    json["point"] = json_of(contact->point);
    json["normal"] = json_of(contact->normal);
    json["cell"] = json_of(contact->cell);
    json["triangle"] = contact->triangle;
    text = (options.is_ground ? "Ground at z = " + to_fixed(contact->point.z, 4)
                              : "Hit at " + to_fixed(contact->distance_m, 4) + " m") +
           "\n  point     " + text_of(contact->point, 4) + "\n  normal    " + text_of(contact->normal) +
           "\n  triangle  " + std::to_string(contact->triangle) + " of " + name_of(contact->cell);
  }
  json["chunks_read"] = result.chunks_used;
  console.result(json, text + "\n  chunks    " + with_commas(result.chunks_used) + " read");
  return kDone;
}

}  // namespace

void add_query(Program& program) {
  Command& command = program.add(
      "query", "Cast a ray, test a sphere or find the ground, reading only the chunks needed",
      {"lci-pack query collision.lci --ground 3,-2", "lci-pack query collision.lci --ray 0,0,1.5,1,0,0 --json",
       "lci-pack query collision.lci --sphere 3,-2,1,0.4"});
  auto& options = command.options<Options>();
  command.positional("FILE", options.file, kInputHelp);
  command.repeatable("--ray", "X,Y,Z,DX,DY,DZ[,M]", "The first hit from a point along a direction, within M metres",
                     [&options](const std::string& text) {
                       const std::vector<float> n = floats_of(text, 6, true);
                       const ChunkRay ray{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}, n[6]};
                       options.queries.emplace_back([ray](const LciFile& file) { return cast_ray(file, ray); });
                     });
  command.repeatable("--sphere", "X,Y,Z,R", "The nearest point within a sphere", [&options](const std::string& text) {
    options.queries.emplace_back([n = floats_of(text, 4, false)](const LciFile& file) {
      return touch_sphere(file, {n[0], n[1], n[2]}, n[3]);
    });
  });
  command.repeatable("--ground", "X,Y[,Z]", "The highest surface that faces up, at or below Z",
                     [&options](const std::string& text) {
                       const std::vector<float> n = floats_of(text, 2, true);
                       const Vec3 from{n[0], n[1], n[2]};
                       options.queries.emplace_back([from](const LciFile& file) { return find_ground(file, from); });
                       options.is_ground = true;
                     });
  command.on_run([&options](Console& console) { return query(options, console); });
}

}  // namespace groundwork::cli
