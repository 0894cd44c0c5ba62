#pragma once

#include <nlohmann/json_fwd.hpp>

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace groundwork::splat_io {

// A value in a scene's JSON description. Asking for what it isn't throws kBadInput with the file and the value's path.
class JsonNode {
 public:
  // Accepts a byte order mark, and the trailing commas that LCC2 files have.
  static JsonNode parse(std::string_view text, const std::filesystem::path& file);

  // False for a null member too.
  bool has(const std::string& key) const;
  JsonNode operator[](const std::string& key) const;
  // The members of an array or of an object.
  std::vector<JsonNode> items() const;

  bool is_array() const;
  double number() const;
  std::uint64_t whole(std::uint64_t highest) const;
  std::vector<double> numbers(std::size_t least_count) const;
  std::string text() const;

  const std::filesystem::path& file() const;
  [[noreturn]] void fail(const std::string& cause) const;

 private:
  struct Document;
  JsonNode(std::shared_ptr<const Document> document, const nlohmann::json* value, std::string position)
      : document_(std::move(document)), value_(value), position_(std::move(position)) {}

  std::shared_ptr<const Document> document_;
  const nlohmann::json* value_;
  std::string position_;
};

}  // namespace groundwork::splat_io
