// Each format's reader makes a table, from which the points are then taken in one way.
#pragma once

#include <memory>

#include "groundwork/cloud/point_cloud.h"
#include "groundwork/containers/column.h"
#include "groundwork/containers/ply.h"

namespace groundwork::cloud_io {

inline constexpr std::size_t kAllRows = SIZE_MAX;

struct Field {
  std::string name;
  Column column;
};

struct Table {
  std::size_t rows = 0;
  std::vector<Field> fields;
  std::shared_ptr<const void> storage;        // what the columns point into, unless that is the file
  std::vector<std::string> last_fields = {};  // that have no column
};

// Of text, they read no more than `most_rows`.
Table read_ply_table(const InputFile& file, std::size_t most_rows);
Table read_pcd_table(const InputFile& file, std::size_t most_rows);
Table read_text_table(const InputFile& file, std::size_t most_rows);

bool is_pcd(std::string_view bytes);
std::uint64_t count_pcd(const InputFile& file);

// Rows of numbers, a column for each name.
Table table_of(std::vector<double> numbers, const std::vector<std::string>& names);

// The name that we know a file's field by: "red" for "R" or "diffuse_red".
std::string usual_name(std::string_view name);

[[noreturn]] void refuse(const InputFile& file, std::string cause, std::size_t line = 0);

}  // namespace groundwork::cloud_io
