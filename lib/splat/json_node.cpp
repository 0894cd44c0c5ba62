#include "json_node.h"

#include <nlohmann/json.hpp>

#include "decode.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace {

constexpr std::size_t kMaxJsonBytes = 64 << 20;

// Blanks them rather than removing them, so that byte positions stay true.
std::string without_trailing_commas(std::string_view source) {
  std::string text(source);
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

}  // namespace

struct JsonNode::Document {
  nlohmann::json root;
  std::filesystem::path file;
};

JsonNode JsonNode::parse(std::string_view text, const std::filesystem::path& file) {
  if (text.size() > kMaxJsonBytes) refuse(file, "its JSON is longer than " + with_commas(kMaxJsonBytes) + " bytes");
  auto document = std::make_shared<Document>();
  document->file = file;
  try {
    document->root = nlohmann::json::parse(without_trailing_commas(text));
  } catch (const nlohmann::json::parse_error& error) {
    refuse(file, error.byte > text.size() ? "its JSON is truncated" : "its JSON is not valid",
           "byte " + std::to_string(error.byte));
  } catch (const nlohmann::json::exception&) {
    refuse(file, "its JSON has a number out of range");
  }
  return {document, &document->root, ""};
}

bool JsonNode::has(const std::string& key) const { return value_->contains(key) && !value_->at(key).is_null(); }

JsonNode JsonNode::operator[](const std::string& key) const {
  if (!has(key)) fail("has no " + quote(key));
  return {document_, &value_->at(key), position_.empty() ? key : position_ + "." + key};
}

std::vector<JsonNode> JsonNode::items() const {
  if (!value_->is_structured()) fail("must be a list");
  std::vector<JsonNode> items;
  for (const nlohmann::json& item : *value_) {
    items.push_back({document_, &item, position_ + "[" + std::to_string(items.size()) + "]"});
  }
  return items;
}

bool JsonNode::is_array() const { return value_->is_array(); }

double JsonNode::number() const {
  if (!value_->is_number()) fail("must be a number");
  return value_->get<double>();
}

std::uint64_t JsonNode::whole(std::uint64_t highest) const {
  const double value = number();
  if (value < 0 || value > static_cast<double>(highest) || value != std::floor(value)) {
    fail("is " + to_text(value) + ", but must be a whole number from 0 to " + with_commas(highest));
  }
  return static_cast<std::uint64_t>(value);
}

std::vector<double> JsonNode::numbers(std::size_t least_count) const {
  if (!is_array() || value_->size() < least_count) fail("must list " + std::to_string(least_count) + " numbers");
  std::vector<double> values;
  for (const nlohmann::json& item : *value_) {
    // JavaScript writes NaN as null.
    if (!item.is_number() && !item.is_null()) fail("must list only numbers");
    values.push_back(item.is_null() ? std::nan("") : item.get<double>());
  }
  return values;
}

std::string JsonNode::text() const {
  if (!value_->is_string()) fail("must be text");
  return value_->get<std::string>();
}

const std::filesystem::path& JsonNode::file() const { return document_->file; }

void JsonNode::fail(const std::string& cause) const { refuse(file(), cause, position_); }

}  // namespace groundwork::splat_io
