// A point a line: .xyz, .pts and their kin. No standard says what the columns are.
#include "groundwork/core/text.h"
#include "groundwork/cloud/number_rows.h"
#include "groundwork/containers/words.h"
#include "table.h"

namespace groundwork::cloud_io {
namespace {

constexpr std::size_t kMostTitleLines = 100;

using Words = std::vector<std::string_view>;

bool is_blank(char letter) { return letter == ' ' || letter == '\t'; }

// Commas part the numbers, unless something else does and they are decimal marks: "1,5 2 3,25".
bool has_decimal_commas(std::string_view line) {
  if (line.find(',') == std::string_view::npos) return false;
  if (line.find(';') != std::string_view::npos) return true;
  std::size_t count = 0;
  for (auto word = take_word(line); !word.empty(); word = take_word(line), ++count) {
    if (word.starts_with(',') || word.ends_with(',')) return false;
  }
  return count >= 3;
}

// An empty word stands for an empty cell between two others.
void split(std::string_view line, bool at_commas, bool at_spaces, Words& words) {
  const auto is_gap = [&](char letter) { return at_spaces ? is_blank(letter) : letter == '\t'; };
  const auto is_mark = [&](char letter) { return letter == ';' || letter == '|' || (letter == ',' && at_commas); };
  words.clear();
  for (std::size_t at = 0; at < line.size();) {
    const std::size_t start = at;
    if (line[at] == '"') at = std::min(line.find('"', at + 1), line.size());
    while (at < line.size() && !is_gap(line[at]) && !is_mark(line[at])) ++at;
    std::string_view word = trimmed(line.substr(start, at - start));
    while (word.starts_with('"')) word.remove_prefix(1);
    while (word.ends_with('"')) word.remove_suffix(1);
    words.push_back(word);
    while (at < line.size() && is_blank(line[at])) ++at;
    if (at < line.size() && is_mark(line[at])) ++at;
    while (at < line.size() && is_blank(line[at])) ++at;
  }
  while (!words.empty() && words.back().empty()) words.pop_back();
}

std::optional<double> number_in(std::string_view word) {
  if (const auto number = parse_float_word(word)) return number;
  std::string with_point(word);
  std::ranges::replace(with_point, ',', '.');
  return parse_float_word(with_point);
}

bool is_read(std::string_view name) {
  constexpr std::string_view kRead[] = {"x", "y", "z", "red", "green", "blue", "rgb", "nx", "ny", "nz", "intensity"};
  return std::ranges::count(kRead, name) > 0;
}

bool has_cells(std::string_view line) { return line.find_first_of(",;|\t") != std::string_view::npos; }

// Empty unless the line names x, y and z.
std::vector<std::string> column_names(std::string_view line) {
  Words words;
  line = trimmed(line.substr(std::min(line.find_first_not_of("#/%"), line.size())));
  split(line, true, !has_cells(line), words);
  std::vector<std::string> names;
  for (const std::string_view word : words) {
    // Without a unit in brackets.
    if (!word.starts_with('(') && !word.starts_with('['))
      names.push_back(usual_name(trimmed(word.substr(0, word.find_first_of("([")))));
  }
  for (const char* axis : {"x", "y", "z"}) {
    if (std::ranges::find(names, axis) == names.end()) return {};
  }
  return names;
}

// For a file that names none. Colours and normals are told by their values.
std::vector<std::string> guess_names(const std::vector<double>& numbers, std::size_t width) {
  const std::size_t rows = numbers.size() / width;
  const auto in_all_rows = [&](std::size_t column, const auto& holds) {
    for (std::size_t row = 0; row < rows; ++row) {
      if (!holds(&numbers[row * width + column], row)) return false;
    }
    return true;
  };
  const auto counts_rows = [&](const double* at, std::size_t row) { return *at == numbers[0] + row; };
  const auto is_normal = [](const double* at, std::size_t) {
    const double squared = at[0] * at[0] + at[1] * at[1] + at[2] * at[2];
    return !(std::abs(squared - 1) > 0.03) || squared == 0;
  };
  const auto is_colour = [](const double* at, std::size_t) {
    return std::all_of(at, at + 3, [](double v) { return v >= 0 && (v <= 1 || (v < 65536 && v == std::floor(v))); });
  };
  std::vector<std::string> names;
  // Surveyors number their points.
  if (width > 3 && rows >= 10 && in_all_rows(0, counts_rows)) names.emplace_back("number");
  names.insert(names.end(), {"x", "y", "z"});
  const std::size_t others = width - names.size();
  const std::size_t second = names.size() + 1;
  if (others % 3 == 1 && (others == 1 || in_all_rows(second, is_colour) || in_all_rows(second, is_normal)))
    names.emplace_back("intensity");
  while (names.size() < width) {
    const bool has_three = names.size() + 3 <= width;
    if (has_three && in_all_rows(names.size(), is_normal)) {
      names.insert(names.end(), {"nx", "ny", "nz"});
    } else if (has_three && in_all_rows(names.size(), is_colour)) {
      names.insert(names.end(), {"red", "green", "blue"});
    } else {
      names.push_back("column " + std::to_string(names.size() + 1));
    }
  }
  return names;
}

class TextReader {
 public:
  explicit TextReader(const InputFile& file) : file_(file) {}

  Table read(std::size_t most_rows) {
    auto [width, numbers] = read_rows(most_rows);
    const std::vector<std::string> names = names_.empty() ? guess_names(numbers, width) : names_;
    Table table = table_of(std::move(numbers), names);
    table.last_fields = std::move(last_names_);
    return table;
  }

  NumberRows read_rows(std::size_t most_rows) {
    std::string_view rest = without_bom(file_.bytes());
    if (rest.substr(0, 256).find('\0') != std::string_view::npos)
      refuse(file_, "is binary or UTF-16, not a text of points; save it as ASCII or UTF-8");
    while (!rest.empty() && rows_ < most_rows) {
      ++line_number_;
      read_line(trimmed(take_line(rest)));
    }
    if (rows_ == 0) refuse_no_points();
    if (rest.empty()) end_block();
    return {width_, std::move(numbers_)};
  }

 private:
  [[noreturn]] void refuse_no_points() const {
    refuse(file_, "holds no points: each needs a line of numbers, with x, y and z among them");
  }

  void read_line(std::string_view line) {
    if (line.starts_with('#') || line.starts_with("//") || line.starts_with('%')) return read_title(line);
    // In a row of whole numbers there are no commas to judge.
    if (rows_ == 0 || !has_seen_comma_) {
      at_commas_ = !has_decimal_commas(line);
      has_seen_comma_ = line.find(',') != std::string_view::npos;
    }
    split(line, at_commas_, true, words_);
    if (words_.empty()) return;
    if (words_.size() == 1 && begin_block(words_[0])) return;
    if (rows_ == 0) {
      if (is_title()) {
        if (++title_lines_ > kMostTitleLines) refuse_no_points();
        return read_title(line);
      }
      choose_columns();
    } else if (!number_in(words_[0]) && !title_names_.empty() && column_names(line) == title_names_) {
      return;  // of files that were joined
    }
    read_row();
  }

  void read_title(std::string_view line) {
    if (rows_ > 0) return;
    if (auto names = column_names(line); !names.empty()) {
      title_names_ = std::move(names);
      title_has_cells_ = has_cells(line);
    }
  }

  // Under the columns' names, a line with any number is a point, and may be a damaged one.
  bool is_title() const {
    if (words_.size() < 3) return true;
    if (!title_has_cells_ && title_names_.size() != words_.size())
      return !number_in(words_[0]) || !number_in(words_[1]);
    return std::ranges::none_of(words_, [](std::string_view word) { return number_in(word).has_value(); });
  }

  // By the first row. Surveyors give their points labels, which may be empty or several words if they come last.
  void choose_columns() {
    // Other words may be a remark, such as "points as x y z in metres".
    if (title_has_cells_ || title_names_.size() == words_.size()) names_ = title_names_;
    for (; !names_.empty() && !is_read(names_.back()); names_.pop_back()) last_names_.push_back(names_.back());
    has_last_label_ = !last_names_.empty();
    if (names_.size() == words_.size() || (has_last_label_ && names_.size() < words_.size())) {
      width_ = names_.size();
      return;
    }
    if (!names_.empty() && !(names_[0] == "x" && names_[1] == "y" && names_[2] == "z")) {
      refuse(
          file_,
          "has " + std::to_string(words_.size()) + " values, under " + std::to_string(title_names_.size()) + " names",
          line_number_);
    }
    names_.clear();
    for (width_ = 3; width_ < words_.size() && number_in(words_[width_]);) ++width_;
    has_last_label_ = width_ < words_.size();
  }

  void read_row() {
    if (words_.size() < width_ || (words_.size() > width_ && !has_last_label_)) {
      refuse(file_,
             "has " + std::to_string(words_.size()) + " values, and the lines before it have " +
                 std::to_string(width_) + "; the file may be truncated",
             line_number_);
    }
    for (std::size_t i = 0; i < width_; ++i) {
      const std::optional<double> number = number_in(words_[i]);
      if (!number && (names_.empty() || is_read(names_[i])))
        refuse(file_, "expected a number, not " + quote(words_[i]), line_number_);
      numbers_.push_back(number.value_or(0));
    }
    ++rows_;
  }

  // A .pts counts the points of each scanner position before them.
  bool begin_block(std::string_view word) {
    const std::optional<double> count = parse_number(word);
    if (!count || word.find_first_not_of("0123456789") != std::string_view::npos || *count > 1e15) return false;
    if (rows_ > 0 && block_line_ == 0) return false;
    if (rows_ > 0) end_block();
    promised_ = static_cast<std::uint64_t>(*count);
    block_start_ = rows_;
    block_line_ = line_number_;
    return true;
  }

  void end_block() const {
    if (rows_ - block_start_ >= promised_) return;
    refuse(file_,
           "is truncated, or its count is wrong: it promises " + with_commas(promised_) + " points, and has " +
               with_commas(rows_ - block_start_),
           block_line_);
  }

  const InputFile& file_;
  std::vector<double> numbers_;
  std::vector<std::string> title_names_, names_, last_names_;  // all of them, those that are stored, and the rest
  Words words_;
  std::size_t line_number_ = 0, title_lines_ = 0, rows_ = 0, width_ = 0;
  std::size_t block_start_ = 0, block_line_ = 0;
  std::uint64_t promised_ = 0;
  bool at_commas_ = true, has_seen_comma_ = false, has_last_label_ = false, title_has_cells_ = false;
};

}  // namespace

Table read_text_table(const InputFile& file, std::size_t most_rows) { return TextReader(file).read(most_rows); }

}  // namespace groundwork::cloud_io

groundwork::NumberRows groundwork::read_number_rows(const InputFile& file) {
  return cloud_io::TextReader(file).read_rows(SIZE_MAX);
}
