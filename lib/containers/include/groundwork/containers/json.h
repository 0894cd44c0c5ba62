#pragma once

#include <cstdint>
#include <filesystem>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/geometry/vectors.h"

namespace groundwork {

// A place in a JSON document, which it keeps alive. Asking for what isn't there, or for the wrong type, throws
// kBadInput with the file and the key, such as "clips[0].radius".
class JsonValue {
 public:
  // `file` is for messages. A byte-order mark is skipped, and UTF-16 with one is read. Nesting is limited to 200.
  static JsonValue parse(std::string_view text, const std::filesystem::path& file);
  static JsonValue read(const std::filesystem::path& file);

  bool is_object() const;
  bool is_array() const;
  bool is_string() const;
  bool is_number() const;

  // Objects. A member that is null counts as missing.
  bool has(std::string_view key) const { return find(key).has_value(); }
  std::optional<JsonValue> find(std::string_view key) const;
  JsonValue operator[](std::string_view key) const;
  // In alphabetical order.
  std::vector<std::string> keys() const;
  // Refuses any other key, so that a misspelt one is not ignored.
  void allow_only(std::initializer_list<std::string_view> keys) const;

  // Arrays.
  std::size_t size() const;
  JsonValue at(std::size_t index) const;
  std::vector<JsonValue> items() const;
  // The items of the member `key`; none if it is missing.
  std::vector<JsonValue> items_of(std::string_view key) const;

  bool boolean() const;
  const std::string& string() const;
  double number() const;
  // From 0 to `highest`; 3.0 counts as whole.
  std::uint64_t whole(std::uint64_t highest = std::uint64_t{1} << 53) const;
  std::uint64_t whole_or(std::string_view key, std::uint64_t fallback) const;
  // An array of numbers that fit a float; of exactly `count`, if that is given.
  std::vector<double> numbers(std::optional<std::size_t> count = {}) const;
  Vec3 vec3() const;
  // Normalised.
  Quat quat_xyzw() const;

  // This value as compact JSON.
  std::string text() const;
  const std::filesystem::path& file() const;
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Document;
  JsonValue(std::shared_ptr<const Document> document, const void* node, std::string position);
  void expect(bool holds, const std::string& what) const;

  std::shared_ptr<const Document> document_;
  const void* node_;
  std::string position_;
};

// Whether the text starts as a JSON object does.
bool looks_like_json_object(std::string_view text);

// JSON as a parser accepts it. LCC2 files have commas before closing brackets.
std::string without_trailing_commas(std::string_view json);

// `text` as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text);

}  // namespace groundwork
