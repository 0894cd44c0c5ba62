#include "groundwork/containers/json.h"

#include <nlohmann/json.hpp>

#include <utility>

#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/names.h"

namespace groundwork {
namespace {

using Node = nlohmann::json;
constexpr int kDeepest = 200;

const Node& node_at(const void* node) { return *static_cast<const Node*>(node); }

bool is_utf16(std::string_view text) { return text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff"); }

// Windows PowerShell writes UTF-16. JSON's \u escapes are UTF-16 too, so the parser does the decoding.
std::string escaped_utf16(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const int low = text[0] == '\xff' ? 0 : 1;
  std::string ascii;
  for (std::size_t at = 2; at + 1 < text.size(); at += 2) {
    const unsigned unit = static_cast<unsigned char>(text[at + low]) | static_cast<unsigned char>(text[at + 1 - low])
                                                                           << 8;
    if (unit < 0x80) {
      ascii += static_cast<char>(unit);
    } else {
      ascii += {'\\', 'u', kDigits[unit >> 12], kDigits[unit >> 8 & 15], kDigits[unit >> 4 & 15], kDigits[unit & 15]};
    }
  }
  return ascii;
}

bool is_too_deep(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size() && depth <= kDeepest; ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (!in_string) depth += (letter == '[' || letter == '{') - (letter == ']' || letter == '}');
  }
  return depth > kDeepest;
}

}  // namespace

struct JsonValue::Document {
  std::filesystem::path file;
  Node root;
};

JsonValue::JsonValue(std::shared_ptr<const Document> document, const void* node, std::string position)
    : document_(std::move(document)), node_(node), position_(std::move(position)) {}

JsonValue JsonValue::parse(std::string_view text, const std::filesystem::path& file) {
  const std::string converted = is_utf16(text) ? escaped_utf16(text) : "";
  text = is_utf16(text) ? converted : without_bom(text);
  if (trimmed(text).empty()) throw Error(ErrorKind::kBadInput, "is empty", file);
  if (is_too_deep(text)) throw Error(ErrorKind::kBadInput, "the JSON is nested too deeply", file);
  try {
    const auto document = std::make_shared<const Document>(Document{file, Node::parse(text)});
    return {document, &document->root, ""};
  } catch (const Node::exception& error) {
    // Without the parser's error code in front, or its copy of the input, of any length, behind.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    cause = cause.substr(0, std::min<std::size_t>(cause.find("; last read"), 200));
    throw Error(ErrorKind::kBadInput, "is not valid JSON: " + std::string(cause), file);
  }
}

JsonValue JsonValue::read(const std::filesystem::path& file) { return parse(InputFile(file).bytes(), file); }

std::string JsonValue::text() const { return node_at(node_).dump(); }

bool JsonValue::is_object() const { return node_at(node_).is_object(); }
bool JsonValue::is_array() const { return node_at(node_).is_array(); }
bool JsonValue::is_string() const { return node_at(node_).is_string(); }
bool JsonValue::is_number() const { return node_at(node_).is_number(); }

std::optional<JsonValue> JsonValue::find(std::string_view key) const {
  expect(is_object(), "an object");
  const auto member = node_at(node_).find(key);
  if (member == node_at(node_).end() || member->is_null()) return std::nullopt;
  return JsonValue(document_, &*member, (position_.empty() ? "" : position_ + ".") + std::string(key));
}

JsonValue JsonValue::operator[](std::string_view key) const {
  std::optional<JsonValue> member = find(key);
  if (!member) fail("the key " + quote(key) + " is missing");
  return std::move(*member);
}

std::vector<std::string> JsonValue::keys() const {
  expect(is_object(), "an object");
  std::vector<std::string> names;
  for (const auto& member : node_at(node_).items()) names.push_back(member.key());
  return names;
}

void JsonValue::allow_only(std::initializer_list<std::string_view> keys) const {
  for (const std::string& key : this->keys()) {
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) continue;
    fail("unknown key " + quote(key) + "; the keys here are " + listed(keys));
  }
}

std::size_t JsonValue::size() const {
  expect(is_array(), "an array");
  return node_at(node_).size();
}

JsonValue JsonValue::at(std::size_t index) const {
  if (index >= size()) fail("has " + std::to_string(size()) + " items, so no item " + std::to_string(index));
  return {document_, &node_at(node_)[index], position_ + "[" + std::to_string(index) + "]"};
}

std::vector<JsonValue> JsonValue::items() const {
  std::vector<JsonValue> all;
  all.reserve(size());
  for (std::size_t index = 0; index < size(); ++index) all.push_back(at(index));
  return all;
}

std::vector<JsonValue> JsonValue::items_of(std::string_view key) const {
  const auto member = find(key);
  return member ? member->items() : std::vector<JsonValue>{};
}

bool JsonValue::boolean() const {
  expect(node_at(node_).is_boolean(), "true or false");
  return node_at(node_).get<bool>();
}

const std::string& JsonValue::string() const {
  expect(is_string(), "a string");
  return node_at(node_).get_ref<const std::string&>();
}

double JsonValue::number() const {
  expect(is_number(), "a number");
  return node_at(node_).get<double>();
}

std::uint64_t JsonValue::whole(std::uint64_t highest) const {
  const double value = is_number() ? number() : -1;
  if (value < 0 || value > static_cast<double>(highest) || value >= 0x1p64 || value != std::floor(value)) {
    const bool is_bounded = highest < std::uint64_t{1} << 53 || value > 0x1p53;
    expect(false, is_bounded ? "a whole number from 0 to " + with_commas(highest) : "a whole number from 0");
  }
  return static_cast<std::uint64_t>(value);
}

std::uint64_t JsonValue::whole_or(std::string_view key, std::uint64_t fallback) const {
  const auto member = find(key);
  return member ? member->whole() : fallback;
}

std::vector<double> JsonValue::numbers(std::optional<std::size_t> count) const {
  if (count && size() != *count) fail("expected " + std::to_string(*count) + " numbers, not " + std::to_string(size()));
  std::vector<double> values;
  for (const JsonValue& item : items()) {
    values.push_back(item.number());
    if (std::abs(values.back()) > std::numeric_limits<float>::max()) item.fail("the number is too large");
  }
  return values;
}

Vec3 JsonValue::vec3() const {
  const std::vector<double> values = numbers(3);
  return {static_cast<float>(values[0]), static_cast<float>(values[1]), static_cast<float>(values[2])};
}

Quat JsonValue::quat_xyzw() const {
  const std::vector<double> q = numbers(4);
  const double norm = std::hypot(std::hypot(q[0], q[1]), std::hypot(q[2], q[3]));
  if (norm == 0) fail("a rotation cannot be all zeros");
  const auto unit = [&](int i) { return static_cast<float>(q[i] / norm); };
  return {unit(3), unit(0), unit(1), unit(2)};
}

const std::filesystem::path& JsonValue::file() const { return document_->file; }

void JsonValue::fail(const std::string& cause) const { throw Error(ErrorKind::kBadInput, cause, file(), position_); }

void JsonValue::expect(bool holds, const std::string& what) const {
  if (holds) return;
  const Node& node = node_at(node_);
  const std::string kind = is_array() ? "an array" : "an object";
  fail("expected " + what + ", not " +
       (node.is_structured() ? kind
        : is_string()        ? "the string " + quote(node.get<std::string>())
                             : node.dump()));
}

bool looks_like_json_object(std::string_view text) {
  const std::string converted = is_utf16(text) ? escaped_utf16(text.substr(0, 4096)) : "";
  text = is_utf16(text) ? converted : without_bom(text);
  return take_word(text).starts_with('{');
}

std::string json_string(std::string_view text) {
  return Node(text).dump(-1, ' ', false, Node::error_handler_t::replace);
}

std::string without_trailing_commas(std::string_view json) {
  std::string text(json);
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (in_string && text[i] == '\\') {
      ++i;
    } else if (text[i] == '"') {
      in_string = !in_string;
    } else if (!in_string && text[i] == ',') {
      const std::size_t next = text.find_first_not_of(" \t\r\n", i + 1);
      if (next != std::string::npos && (text[next] == '}' || text[next] == ']')) text[i] = ' ';
    }
  }
  return text;
}

}  // namespace groundwork
