#include <charconv>

#include "groundwork/containers/ply.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

constexpr std::size_t kLongestHeader = 1 << 20;

class HeaderReader {
 public:
  HeaderReader(std::string_view bytes, const std::filesystem::path& file) : bytes_(bytes), file_(file) {}

  PlyHeader read() {
    std::string_view rest = without_bom(bytes_).substr(0, kLongestHeader);
    take_line(rest);
    const bool lines_end_in_cr = rest.data()[-1] == '\r';
    while (!rest.empty()) {
      std::string_view line = take_line(rest);
      ++line_number_;
      const std::string keyword = to_lower(take_word(line));
      if (keyword != "end_header") {
        read_line(keyword, line);
        continue;
      }
      if (!has_format_) fail("the PLY header has no format line");
      header_.size = rest.data() - bytes_.data();
      // After a lone CR, a byte that looks like LF is data.
      if (lines_end_in_cr && bytes_.substr(0, header_.size).ends_with("\r\n")) --header_.size;
      return header_;
    }
    throw Error(ErrorKind::kBadInput, "the PLY header has no end_header line: the file is truncated or damaged", file_);
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorKind::kBadInput, cause, file_, "line " + std::to_string(line_number_));
  }

  void read_line(const std::string& keyword, std::string_view line) {
    if (keyword == "comment") {
      header_.comments.emplace_back(trimmed(line));
    } else if (keyword == "format") {
      read_format(to_lower(take_word(line)));
    } else if (keyword == "element") {
      read_element(line);
    } else if (keyword == "property") {
      read_property(line);
    } else if (!keyword.empty() && keyword != "obj_info") {
      fail("the PLY header is truncated or damaged: unknown keyword " + quote(keyword));
    }
  }

  void read_format(const std::string& name) {
    if (name == "binary_little_endian") {
      header_.encoding = PlyEncoding::kLittleEndian;
    } else if (name == "binary_big_endian") {
      header_.encoding = PlyEncoding::kBigEndian;
    } else if (name != "ascii") {
      fail("unknown PLY format " + quote(name));
    }
    has_format_ = true;
  }

  void read_element(std::string_view line) {
    PlyElement& element = header_.elements.emplace_back();
    element.name = take_word(line);
    const std::string_view count = take_word(line);
    const auto [end, failure] = std::from_chars(count.data(), count.data() + count.size(), element.count);
    if (failure != std::errc{} || end != count.data() + count.size()) {
      fail("the count of element " + quote(element.name) + " is " + quote(count) + ", which is no possible count");
    }
  }

  void read_property(std::string_view line) {
    if (header_.elements.empty()) fail("a property comes before any element");
    PlyProperty property;
    std::string_view type = take_word(line);
    if (to_lower(type) == "list") {
      property.length_type = type_named(take_word(line));
      type = take_word(line);
    }
    property.type = type_named(type);
    property.name = take_word(line);
    if (property.name.empty()) fail("a property has no name");
    header_.elements.back().properties.push_back(std::move(property));
  }

  ScalarType type_named(std::string_view name) const {
    // In the order of ScalarType.
    constexpr std::array<std::string_view, 8> kOld{"char", "uchar", "short", "ushort",
                                                   "int",  "uint",  "float", "double"};
    constexpr std::array<std::string_view, 8> kSized{"int8",  "uint8",  "int16",   "uint16",
                                                     "int32", "uint32", "float32", "float64"};
    const std::string lower = to_lower(name);
    for (std::size_t i = 0; i < kOld.size(); ++i) {
      if (lower == kOld[i] || lower == kSized[i]) return static_cast<ScalarType>(i);
    }
    fail("unknown property type " + quote(name));
  }

  std::string_view bytes_;
  const std::filesystem::path& file_;
  PlyHeader header_;
  int line_number_ = 1;
  bool has_format_ = false;
};

template <typename Named>
const Named* find_named(const std::vector<Named>& all, std::string_view name) {
  const auto found = std::find_if(all.begin(), all.end(), [name](const Named& one) { return one.name == name; });
  return found == all.end() ? nullptr : &*found;
}

}  // namespace

const PlyProperty* PlyElement::find(std::string_view property) const { return find_named(properties, property); }
const PlyElement* PlyHeader::find(std::string_view element) const { return find_named(elements, element); }

bool is_ply(std::string_view bytes) {
  std::string_view start = without_bom(bytes).substr(0, 64);
  return to_lower(trimmed(take_line(start))) == "ply";
}

PlyHeader read_ply_header(std::string_view bytes, const std::filesystem::path& file) {
  if (!is_ply(bytes)) throw Error(ErrorKind::kBadInput, "is not a PLY file", file);
  return HeaderReader(bytes, file).read();
}

}  // namespace groundwork
