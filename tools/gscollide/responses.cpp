#include "body_flags.h"
#include "commands.h"
#include "groundwork/physics/files.h"

namespace groundwork::cli {
namespace {
namespace fs = std::filesystem;

struct Options {
  std::vector<fs::path> files;
  BodyFlags body;
};

struct Row {
  std::string name;
  CollisionFilter filter;
};

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size()), ' ');
  return text;
}

char letter_of(Response response) { return ".oB"[static_cast<int>(response)]; }

// The files' bodies; without any, every preset, and the body that --body and the flags describe.
std::vector<Row> rows_of(const Options& options, std::vector<Channel>& channels) {
  std::vector<Row> rows;
  const auto learn = [&channels](const BodyProperties& properties) {
    for (const Channel& channel : channels_of(properties.collision)) {
      const auto is_same = [&](const Channel& known) { return known.name == channel.name; };
      if (std::none_of(channels.begin(), channels.end(), is_same)) channels.push_back(channel);
    }
    return properties;
  };
  for (const fs::path& path : options.files) {
    rows.push_back(
        {path.string(), filter_of(learn(options.body.applied_to(read_body_properties(path), options.body.file())))});
  }
  if (!rows.empty()) return rows;
  const BodyProperties own = learn(options.body.applied_to({}, options.body.file()));
  CollisionChoice plain{{}, {}, {}, {}, own.collision.custom_channels, own.collision.custom_presets};
  if (own.collision != plain || !options.body.file().empty()) rows.push_back({"(this body)", filter_of(own)});
  for (const Preset& preset : presets_of(plain)) rows.push_back({preset.name, filter_of(plain, preset.name)});
  return rows;
}

ExitCode responses(const Options& options, Console& console) {
  std::vector<Channel> channels;
  const std::vector<Row> rows = rows_of(options, channels);
  std::size_t width = 0;
  for (const Row& row : rows) width = std::max(width, row.name.size() + 6);
  Json json{{"channels", Json::array()}, {"bodies", Json::array()}, {"matrix", Json::object()}};
  std::string own = padded("Responses", width) + " enabled  object type  ", matrix = padded("Together", width) + ' ';
  for (const Channel& channel : channels) {
    json["channels"].push_back({{"name", channel.name}, {"trace", channel.is_trace}});
    own.append(" ").append(channel.name);
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto& [name, filter] = rows[i];
    matrix += padded(std::to_string(i + 1), 3);
    Json& body = json["bodies"].emplace_back(
        Json{{"name", name}, {"enabled", name_of(filter.enabled)}, {"object_type", filter.object_type.name}});
    own.append("\n")
        .append(padded(name, width + 1))
        .append(padded(std::string(name_of(filter.enabled)), 9))
        .append(padded(filter.object_type.name, 13));
    for (const Channel& channel : channels) {
      body["responses"][channel.name] = name_of(filter.response_to(channel));
      own += padded({' ', letter_of(filter.response_to(channel))},
                    &channel == &channels.back() ? 0 : channel.name.size() + 1);
    }
  }
  for (std::size_t i = 0; i < rows.size(); ++i) {
    matrix.append("\n").append(padded(padded(std::to_string(i + 1), 4) + rows[i].name, width - 1));
    for (const Row& other : rows) {
      const Response response = response_between(rows[i].filter, other.filter);
      json["matrix"][rows[i].name][other.name] = name_of(response);
      matrix += {' ', ' ', letter_of(response)};
    }
  }
  console.result(json, own + "\n\n" + matrix + "\n\nB block, o overlap, . ignore");
  return kDone;
}

}  // namespace

void add_responses(Program& program) {
  Command& command = program.add("responses", "Print which presets or bodies block, overlap and ignore each other",
                                 {"gscollide responses", "gscollide responses --body Project.body.json",
                                  "gscollide responses Door.physics.json Ghost.body.json"});
  auto& options = command.options<Options>();
  command.positionals("FILE", options.files, "Physics files or body files (default: every preset)", false);
  options.body.add_collision_flags(command);
  command.on_run([&options](Console& console) { return responses(options, console); });
}

}  // namespace groundwork::cli
