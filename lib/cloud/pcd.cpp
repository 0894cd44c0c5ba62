// The Point Cloud Library's format, versions 0.5 to 0.7.
#include <lzf.h>

#include <map>

#include "groundwork/containers/bytes.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/text.h"
#include "table.h"

namespace groundwork::cloud_io {
namespace {

constexpr std::size_t kLongestHeader = 1 << 16;

struct PcdField {
  std::string name;
  std::optional<ScalarType> type;  // absent for 64-bit integers, which only time stamps use
  std::size_t size = 0, count = 0;
};

struct PcdHeader {
  std::vector<PcdField> fields;
  std::uint64_t points = 0;
  std::size_t row_bytes = 0, row_numbers = 0, lines = 0;
  std::string encoding;
  std::string_view data;
};

std::optional<ScalarType> type_of(const std::string& kind, std::size_t size, const InputFile& file) {
  static const std::map<std::string, ScalarType> kTypes{{"i1", ScalarType::kInt8},    {"u1", ScalarType::kUint8},
                                                        {"i2", ScalarType::kInt16},   {"u2", ScalarType::kUint16},
                                                        {"i4", ScalarType::kInt32},   {"u4", ScalarType::kUint32},
                                                        {"f4", ScalarType::kFloat32}, {"f8", ScalarType::kFloat64}};
  const std::string name = to_lower(kind) + std::to_string(size);
  if (name == "i8" || name == "u8") return std::nullopt;
  if (!kTypes.contains(name)) refuse(file, "no number has TYPE " + quote(kind) + " and SIZE " + std::to_string(size));
  return kTypes.at(name);
}

PcdHeader read_header(const InputFile& file) {
  PcdHeader header;
  header.data = without_bom(file.bytes());
  std::map<std::string, std::vector<std::string>> entries;
  while (!entries.contains("data")) {
    if (header.data.empty() || file.bytes().size() - header.data.size() > kLongestHeader)
      refuse(file, "the PCD header has no DATA line: the file is truncated or damaged");
    std::string_view line = take_line(header.data);
    ++header.lines;
    std::vector<std::string>& words = entries[to_lower(take_word(line))] = {};
    for (auto word = take_word(line); !word.empty(); word = take_word(line)) words.emplace_back(word);
  }
  const std::vector<std::string>& names = entries[entries.contains("columns") ? "columns" : "fields"];
  if (names.empty()) refuse(file, "the PCD header has no FIELDS");
  const auto word_of = [&](const std::string& key, std::size_t index, std::size_t count, const std::string& usual) {
    const auto entry = entries.find(to_lower(key));
    if (entry == entries.end() && usual.empty()) refuse(file, "the PCD header has no " + key);
    if (entry == entries.end()) return usual;
    if (entry->second.size() != count) refuse(file, key + " needs " + std::to_string(count) + " values");
    return entry->second[index];
  };
  const auto whole = [&](const std::string& word, double most) {
    const std::optional<double> number = parse_number(word);
    if (!number || *number < 0 || *number > most || *number != std::floor(*number))
      refuse(file, "the PCD header has " + quote(word) + ", which is no possible count");
    return static_cast<std::uint64_t>(*number);
  };
  for (std::size_t i = 0; i < names.size(); ++i) {
    const std::size_t size = whole(word_of("SIZE", i, names.size(), "4"), 8);
    const std::size_t count = whole(word_of("COUNT", i, names.size(), "1"), kLongestHeader);
    if (count > 0)
      header.fields.push_back({names[i], type_of(word_of("TYPE", i, names.size(), "F"), size, file), size, count});
    header.row_bytes += size * count;
    header.row_numbers += count;
  }
  header.points = entries.contains("points")
                      ? whole(word_of("POINTS", 0, 1, ""), 1e15)
                      : whole(word_of("WIDTH", 0, 1, ""), 4e9) * whole(word_of("HEIGHT", 0, 1, "1"), 4e9);
  header.encoding = to_lower(word_of("DATA", 0, 1, ""));
  if (header.fields.empty() || header.points == 0) refuse(file, "holds no points");
  return header;
}

[[noreturn]] void refuse_short(const InputFile& file, const PcdHeader& header, std::uint64_t present) {
  refuse(file, "is truncated, or its count is wrong: it promises " + with_commas(header.points) + " points, and has " +
                   with_commas(present));
}

// A colour is three bytes of an integer. If its type is F, text holds either that integer or the float of its bits.
double packed_colour(double number, const PcdField& field) {
  const bool is_integer = number >= 0 && number <= UINT32_MAX && number == std::floor(number);
  if (is_integer || field.type != ScalarType::kFloat32) return number;
  return std::abs(number) <= std::numeric_limits<float>::max()
             ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
             : 0;
}

Table read_ascii(const InputFile& file, const PcdHeader& header, std::size_t most_rows) {
  std::vector<std::string> names;
  std::vector<bool> is_colour;
  for (const PcdField& field : header.fields) {
    names.push_back(field.name);
    is_colour.push_back(usual_name(field.name) == "rgb");
  }
  std::vector<double> numbers;
  std::string_view rest = header.data;
  std::size_t line_number = header.lines;
  for (std::uint64_t row = 0; row < std::min<std::uint64_t>(header.points, most_rows);) {
    if (rest.empty()) refuse_short(file, header, row);
    std::string_view line = take_line(rest);
    ++line_number;
    if (trimmed(line).empty()) continue;
    for (std::size_t i = 0; i < names.size(); ++i) {
      for (std::size_t k = 0; k < header.fields[i].count; ++k) {
        const std::string_view word = take_word(line);
        if (word.empty() && rest.empty()) refuse_short(file, header, row);
        const std::optional<double> number = parse_float_word(word);
        if (!number) {
          refuse(file, "expected " + std::to_string(header.row_numbers) + " numbers, and found " + quote(word),
                 line_number);
        }
        if (k == 0) numbers.push_back(is_colour[i] ? packed_colour(*number, header.fields[i]) : *number);
      }
    }
    if (!trimmed(line).empty()) refuse(file, "has more numbers than the header has fields", line_number);
    ++row;
  }
  return table_of(std::move(numbers), names);
}

std::shared_ptr<const std::string> unpack(const InputFile& file, const PcdHeader& header) {
  constexpr std::uint64_t kMostLzfRatio = 88;  // three bytes stand for up to 264
  const std::string_view data = header.data;
  if (data.size() < 8 || load<std::uint32_t>(data.data()) > data.size() - 8)
    refuse(file, "is truncated: its compressed points end early");
  const auto packed = load<std::uint32_t>(data.data()), plain = load<std::uint32_t>(data.data() + 4);
  if (plain / header.row_bytes < header.points) refuse_short(file, header, plain / header.row_bytes);
  const auto bytes = std::make_shared<std::string>(plain <= kMostLzfRatio * packed ? plain : 0, '\0');
  if (bytes->empty() || lzf_decompress(data.data() + 8, packed, bytes->data(), plain) != plain)
    refuse(file, "its compressed points are damaged");
  return bytes;
}

}  // namespace

bool is_pcd(std::string_view bytes) {
  for (std::string_view rest = without_bom(bytes).substr(0, 1024); !rest.empty();) {
    std::string_view line = take_line(rest);
    const std::string word = to_lower(take_word(line));
    if (!word.empty() && word[0] != '#') return word == "version" || word == "fields" || word == "columns";
  }
  return false;
}

std::uint64_t count_pcd(const InputFile& file) { return read_header(file).points; }

Table read_pcd_table(const InputFile& file, std::size_t most_rows) {
  const PcdHeader header = read_header(file);
  if (header.encoding == "ascii") return read_ascii(file, header, most_rows);
  const bool is_compressed = header.encoding == "binary_compressed";
  if (!is_compressed && header.encoding != "binary") refuse(file, "unknown DATA " + quote(header.encoding));
  Table table{header.points, {}, {}};
  const char* next = header.data.data();
  if (is_compressed) {
    const auto bytes = unpack(file, header);
    table.storage = bytes;
    next = bytes->data();
  } else if (header.data.size() / header.row_bytes < header.points) {
    refuse_short(file, header, header.data.size() / header.row_bytes);
  }
  // Compressed points are stored field by field.
  for (const PcdField& field : header.fields) {
    const std::size_t bytes = field.size * field.count;
    const auto type = usual_name(field.name) == "rgb" && field.size == 4 ? ScalarType::kUint32 : field.type;
    if (type && field.name != "_")
      table.fields.push_back({field.name, {next, is_compressed ? bytes : header.row_bytes, *type}});
    next += is_compressed ? bytes * header.points : bytes;
  }
  return table;
}

}  // namespace groundwork::cloud_io
