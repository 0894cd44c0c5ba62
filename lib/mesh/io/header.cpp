#include "io/header.h"

#include <map>

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/hash.h"
#include "groundwork/core/text.h"

namespace groundwork::mesh_io {
namespace {

constexpr std::string_view kPrefix = "groundwork_", kVersion = "1";
constexpr std::string_view kNoHash = "00000000000000000000000000000000";
constexpr std::size_t kLongestValue = 200;  // some PLY readers keep a line in a small buffer

// Printable ASCII without white space, or the backslash that continues a line in OBJ.
bool is_plain(unsigned char letter) { return letter > ' ' && letter < 0x7f && letter != '\\'; }

std::string hash_around(std::string_view bytes, std::size_t at) {
  return Hasher().add(bytes.substr(0, at)).add(bytes.substr(at + kNoHash.size())).hex();
}

}  // namespace

HeaderLines lines_of(const Header& header) {
  HeaderLines lines;
  const auto add = [&lines](std::string_view name, std::string_view value) {
    lines.push_back(std::string(kPrefix).append(name).append(" ").append(value));
  };
  const auto add_text = [&add](std::string_view name, std::string_view text) {
    const std::string value = percent_encoded(text, is_plain);
    for (std::size_t at = 0; at == 0 || at < value.size(); at += kLongestValue)
      add(name, value.substr(at, kLongestValue));
  };
  add("mesh", kVersion);
  add("hash", kNoHash);
  const auto text_of = [](Vec3 v) { return to_text(v.x + 0) + "," + to_text(v.y + 0) + "," + to_text(v.z + 0); };
  if (header.frame) {
    add("up", text_of(header.frame->up));
    add("metres_per_unit", to_text(header.frame->metres_per_unit));
  }
  if (header.from_scan != Transform{}) {
    std::string entries;
    for (const auto& row : header.from_scan.rows) {
      for (const double entry : row) entries.append(entries.empty() ? "" : ",").append(to_text(entry + 0.0));
    }
    add_text("from_scan", entries);
  }
  if (header.spawn) {
    const Origin at = header.spawn_origin.stored(header.spawn->position);
    add("spawn", (header.spawn_origin.is_zero() ? text_of(header.spawn->position)
                                                : to_text(at.x) + "," + to_text(at.y) + "," + to_text(at.z)) +
                     "," + text_of(header.spawn->heading));
  }
  if (header.stamp) {
    add_text("key", header.stamp->key);
    add_text("note", header.stamp->note);
  }
  return lines;
}

std::optional<Header> parse_header(const HeaderLines& lines, const std::filesystem::path& file) {
  std::map<std::string, std::string> values;
  for (std::string_view line : lines) {
    const std::string_view name = take_word(line);
    if (name.starts_with(kPrefix)) values[std::string(name.substr(kPrefix.size()))] += trimmed(line);
  }
  if (!values.contains("mesh")) return std::nullopt;
  const auto refuse = [&](const std::string& name, const std::string& cause) {
    return Error(ErrorKind::kBadInput, quote(values[name]) + " " + cause, file, std::string(kPrefix) + name);
  };
  if (values["mesh"] != kVersion) throw refuse("mesh", "is a header version that this release does not read");
  const auto numbers = [&](const std::string& name, std::size_t count) {
    auto parsed = parse_numbers(values[name]);
    if (!parsed || parsed->size() != count) throw refuse(name, "is damaged");
    return std::move(*parsed);
  };
  const auto vector_at = [](const double* xyz) {
    return Vec3{static_cast<float>(xyz[0]), static_cast<float>(xyz[1]), static_cast<float>(xyz[2])};
  };

  Header header;
  header.hash = values["hash"];
  if (values.contains("up")) {
    const Vec3 up = vector_at(numbers("up", 3).data());
    if (!(std::abs(length(up) - 1) < 0.01f)) throw refuse("up", "is not a unit vector");
    header.frame = Frame{up, numbers("metres_per_unit", 1)[0]};
    if (header.frame->metres_per_unit <= 0) throw refuse("metres_per_unit", "is not above 0");
  }
  if (values.contains("from_scan")) {
    const std::vector<double> entries = numbers("from_scan", 12);
    for (int i = 0; i < 12; ++i) header.from_scan.rows[i / 4][i % 4] = entries[i];
    if (!std::isnormal(header.from_scan.determinant())) throw refuse("from_scan", "has no inverse");
  }
  if (values.contains("spawn")) {
    const std::vector<double> both = numbers("spawn", 6);
    header.spawn = {{}, vector_at(&both[3])};
    header.spawn_origin = {both[0], both[1], both[2]};
    if (!is_finite(vector_at(&both[0])) || !(std::abs(length(header.spawn->heading) - 1) < 0.01f))
      throw refuse("spawn", "is damaged");
  }
  if (values.contains("key")) header.stamp = {percent_decoded(values["key"]), percent_decoded(values["note"])};
  return header;
}

void seal(std::string& bytes) {
  const std::size_t at = bytes.find(kNoHash);
  bytes.replace(at, kNoHash.size(), hash_around(bytes, at));
}

bool is_sealed_with(std::string_view bytes, const std::string& hash) {
  const std::size_t at = hash.size() == kNoHash.size() ? bytes.find(hash) : std::string_view::npos;
  return at != std::string_view::npos && hash_around(bytes, at) == hash;
}

}  // namespace groundwork::mesh_io
