#include "table.h"

#include <map>

#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork::cloud_io {

Table table_of(std::vector<double> numbers, const std::vector<std::string>& names) {
  const auto storage = std::make_shared<const std::vector<double>>(std::move(numbers));
  Table table{storage->size() / names.size(), {}, storage};
  for (std::size_t i = 0; i < names.size(); ++i) {
    const auto* first = reinterpret_cast<const char*>(table.rows > 0 ? storage->data() + i : nullptr);
    table.fields.push_back({names[i], {first, names.size() * sizeof(double), ScalarType::kFloat64}});
  }
  return table;
}

std::string usual_name(std::string_view name) {
  static const std::map<std::string, std::string> kUsual{{"easting", "x"},
                                                         {"northing", "y"},
                                                         {"elevation", "z"},
                                                         {"height", "z"},
                                                         {"r", "red"},
                                                         {"g", "green"},
                                                         {"b", "blue"},
                                                         {"rf", "red"},
                                                         {"gf", "green"},
                                                         {"bf", "blue"},
                                                         {"normal_x", "nx"},
                                                         {"normal_y", "ny"},
                                                         {"normal_z", "nz"},
                                                         {"normalx", "nx"},
                                                         {"normaly", "ny"},
                                                         {"normalz", "nz"},
                                                         {"i", "intensity"},
                                                         {"rgba", "rgb"},
                                                         {"reflectance", "intensity"}};
  std::string lower = to_lower(name);
  for (const std::string_view prefix : {"scalar_", "diffuse_"}) {
    if (lower.starts_with(prefix)) lower.erase(0, prefix.size());
  }
  const auto found = kUsual.find(lower);
  return found == kUsual.end() ? lower : found->second;
}

void refuse(const InputFile& file, std::string cause, std::size_t line) {
  throw Error(ErrorKind::kBadInput, std::move(cause), file.path(), line > 0 ? "line " + std::to_string(line) : "");
}

Table read_ply_table(const InputFile& file, std::size_t most_rows) {
  PlyHeader header = read_ply_header(file.bytes(), file.path());
  for (PlyElement& element : header.elements) {
    if (element.name == "vertex" && header.encoding == PlyEncoding::kAscii)
      element.count = std::min<std::uint64_t>(element.count, most_rows);
  }
  const auto vertices = std::make_shared<const PlyTable>(file.bytes(), header, "vertex", file.path());
  Table table{vertices->rows(), {}, vertices};
  for (const PlyProperty& property : header.find("vertex")->properties) {
    if (!property.length_type) table.fields.push_back({property.name, vertices->column(property.name)});
  }
  return table;
}

}  // namespace groundwork::cloud_io
