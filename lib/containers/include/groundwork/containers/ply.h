#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "groundwork/containers/column.h"

namespace groundwork {

enum class PlyEncoding { kAscii, kLittleEndian, kBigEndian };

struct PlyProperty {
  std::string name;
  ScalarType type = ScalarType::kFloat32;
  std::optional<ScalarType> length_type;  // set for a list
};

struct PlyElement {
  std::string name;
  std::uint64_t count = 0;
  std::vector<PlyProperty> properties;

  // Null if there is none.
  const PlyProperty* find(std::string_view property) const;
};

struct PlyHeader {
  PlyEncoding encoding = PlyEncoding::kAscii;
  std::vector<std::string> comments;  // without the word "comment"
  std::vector<PlyElement> elements;
  std::size_t size = 0;  // in bytes: where the data starts

  // Null if there is none.
  const PlyElement* find(std::string_view element) const;
};

bool is_ply(std::string_view bytes);

// Reads the header alone. `file` is for messages. Throws kBadInput.
PlyHeader read_ply_header(std::string_view bytes, const std::filesystem::path& file);

// The rows of one element. It may point into the file's bytes, which must outlive it, as it must outlive its columns.
class PlyTable {
 public:
  // Reads `element`, and no further. Throws kBadInput, before allocating, if the file is too short for its counts.
  // A binary element without lists is not copied. If `list` names a list property, its numbers are kept too.
  PlyTable(std::string_view bytes, const PlyHeader& header, std::string_view element, std::filesystem::path file,
           std::string_view list = {});

  std::size_t rows() const { return element_.count; }
  bool has(std::string_view property) const { return element_.find(property) != nullptr; }
  // Has rows() rows. Throws kBadInput if there is no such property, or if it is a list.
  Column column(std::string_view property) const;

  // The length of the kept list in each row, and the numbers of all the rows, end to end.
  const std::vector<std::uint32_t>& list_lengths() const { return list_lengths_; }
  Column list_values() const { return {list_bytes_.data(), size_of(list_type_), list_type_, big_endian_}; }

 private:
  std::filesystem::path file_;
  PlyElement element_;
  bool big_endian_ = false;
  const char* mapped_rows_ = nullptr;
  std::vector<char> copied_rows_;
  std::vector<std::uint32_t> list_lengths_;
  std::vector<char> list_bytes_;
  ScalarType list_type_ = ScalarType::kUint32;
};

}  // namespace groundwork
