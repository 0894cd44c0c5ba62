#include "body_changes.h"
#include "groundwork/jobs/log.h"

namespace groundwork::jobs {
namespace {

struct Row {
  std::string name;
  CollisionFilter filter;
};

std::string padded(std::string text, std::size_t width) {
  text.resize(std::max(width, text.size()), ' ');
  return text;
}

char letter_of(Response response) { return ".oB"[static_cast<int>(response)]; }

// The files' bodies; without any, every preset, and the body that the request describes.
std::vector<Row> rows_of(const ListResponses& request, std::vector<Channel>& channels) {
  std::vector<Row> rows;
  const auto learn = [&channels](const BodyProperties& properties) {
    for (const Channel& channel : channels_of(properties.collision)) {
      const auto is_same = [&](const Channel& known) { return known.name == channel.name; };
      if (std::none_of(channels.begin(), channels.end(), is_same)) channels.push_back(channel);
    }
    return properties;
  };
  for (const Path& path : request.files) {
    rows.push_back({path.string(), filter_of(learn(changed(read_body_properties(path), request.body)))});
  }
  if (!rows.empty()) return rows;
  const BodyProperties own = learn(changed({}, request.body));
  CollisionChoice plain{{}, {}, {}, {}, own.collision.custom_channels, own.collision.custom_presets};
  if (own.collision != plain || !request.body.file.empty()) rows.push_back({"(this body)", filter_of(own)});
  for (const Preset& preset : presets_of(plain)) rows.push_back({preset.name, filter_of(plain, preset.name)});
  return rows;
}

Result responses(const ListResponses& request, Log&) {
  std::vector<Channel> channels;
  const std::vector<Row> rows = rows_of(request, channels);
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
  return {json, own + "\n\n" + matrix + "\n\nB block, o overlap, . ignore"};
}

}  // namespace

Report run(const ListResponses& request, const Context& context) { return run_job(request, context, responses); }

}  // namespace groundwork::jobs
