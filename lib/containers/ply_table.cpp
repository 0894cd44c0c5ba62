#include <cmath>
#include <limits>
#include <utility>

#include "groundwork/containers/ply.h"
#include "groundwork/containers/words.h"
#include "groundwork/core/error.h"
#include "groundwork/core/text.h"

namespace groundwork {
namespace {

std::size_t scalar_bytes_per_row(const PlyElement& element) {
  std::size_t size = 0;
  for (const PlyProperty& property : element.properties) size += property.length_type ? 0 : size_of(property.type);
  return size;
}

// Where the rows of an element go. What is null is skipped.
struct Destination {
  std::vector<char>* scalars = nullptr;
  const PlyProperty* list = nullptr;
  std::vector<std::uint32_t>* list_lengths = nullptr;
  std::vector<char>* list_values = nullptr;
};

// Walks the data after the header. Text becomes little-endian binary; binary keeps its byte order.
class BodyReader {
 public:
  BodyReader(std::string_view bytes, const PlyHeader& header, const std::filesystem::path& file)
      : rest_(bytes.substr(header.size)), encoding_(header.encoding), file_(file) {}

  // Returns the rows in place if they can be used there, and otherwise null.
  const char* read(const PlyElement& element, const Destination& to) {
    element_ = &element;
    if (element.properties.empty()) return nullptr;
    check_count();
    const auto is_list = [](const PlyProperty& property) { return property.length_type.has_value(); };
    if (encoding_ != PlyEncoding::kAscii && std::ranges::none_of(element.properties, is_list)) {
      const char* rows = rest_.data();
      rest_.remove_prefix(element.count * scalar_bytes_per_row(element));
      return rows;
    }
    if (to.scalars != nullptr) to.scalars->reserve(element.count * scalar_bytes_per_row(element));
    for (row_ = 0; row_ < element.count; ++row_) {
      for (const PlyProperty& property : element.properties) {
        if (!property.length_type) {
          take(property.type, 1, to.scalars);
          continue;
        }
        const std::uint32_t length = take_length(*property.length_type);
        if (&property == to.list) to.list_lengths->push_back(length);
        take(property.type, length, &property == to.list ? to.list_values : nullptr);
      }
    }
    return nullptr;
  }

 private:
  [[noreturn]] void fail(const std::string& cause) const {
    throw Error(ErrorKind::kBadInput, cause, file_,
                element_->name + " " + with_commas(row_ + 1) + " of " + with_commas(element_->count));
  }

  [[noreturn]] void fail_short() const { fail("the file is truncated, or its header's count is wrong"); }

  void check_count() const {
    // In text a number takes at least a digit and a space; the file's last needs no space.
    const bool text = encoding_ == PlyEncoding::kAscii;
    std::size_t smallest_row = 0;
    for (const PlyProperty& property : element_->properties) {
      smallest_row += text ? 2 : size_of(property.length_type.value_or(property.type));
    }
    const std::uint64_t room = (rest_.size() + text) / std::max<std::size_t>(smallest_row, 1);
    if (element_->count <= room) return;
    throw Error(ErrorKind::kBadInput,
                "the file is truncated, or its header's count is wrong: it promises " + with_commas(element_->count) +
                    " rows of " + quote(element_->name) + " and has room for at most " + with_commas(room),
                file_);
  }

  double take_number() {
    const std::string_view word = take_word(rest_);
    if (word.empty()) fail_short();
    const auto number = parse_float_word(word);
    if (!number) fail("expected a number, not " + quote(word));
    return *number;
  }

  template <typename Scalar>
  Scalar narrowed(double number) const {
    if constexpr (std::is_integral_v<Scalar>) {
      using Limits = std::numeric_limits<Scalar>;
      if (!(number >= Limits::min() && number <= Limits::max()) || number != std::floor(number)) {
        fail(to_text(number) + " is not a whole number from " + std::to_string(Limits::min()) + " to " +
             std::to_string(Limits::max()));
      }
    }
    return static_cast<Scalar>(number);
  }

  std::uint32_t take_length(ScalarType type) {
    if (encoding_ == PlyEncoding::kAscii) return narrowed<std::uint32_t>(take_number());
    const Column length{rest_.data(), 0, type, encoding_ == PlyEncoding::kBigEndian};
    take(type, 1, nullptr);
    return narrowed<std::uint32_t>(length[0]);
  }

  void take(ScalarType type, std::size_t count, std::vector<char>* out) {
    if (encoding_ != PlyEncoding::kAscii) {
      const std::size_t size = count * size_of(type);
      if (size > rest_.size()) fail_short();
      if (out != nullptr) out->insert(out->end(), rest_.data(), rest_.data() + size);
      rest_.remove_prefix(size);
      return;
    }
    for (std::size_t i = 0; i < count; ++i) {
      const double number = take_number();
      if (out == nullptr) continue;
      with_scalar_type(type, [&](auto zero) {
        const auto value = narrowed<decltype(zero)>(number);
        out->resize(out->size() + sizeof value);
        std::memcpy(out->data() + out->size() - sizeof value, &value, sizeof value);
      });
    }
  }

  std::string_view rest_;
  PlyEncoding encoding_;
  const std::filesystem::path& file_;
  const PlyElement* element_ = nullptr;
  std::uint64_t row_ = 0;
};

}  // namespace

PlyTable::PlyTable(std::string_view bytes, const PlyHeader& header, std::string_view element,
                   std::filesystem::path file, std::string_view list)
    : file_(std::move(file)), big_endian_(header.encoding == PlyEncoding::kBigEndian) {
  const PlyElement* wanted = header.find(element);
  if (wanted == nullptr) throw Error(ErrorKind::kBadInput, "has no element " + quote(element), file_);
  element_ = *wanted;
  // Text holds as many digits as survey coordinates need, whatever type its header gives.
  for (PlyProperty& property : element_.properties) {
    const bool is_position = property.name == "x" || property.name == "y" || property.name == "z";
    if (header.encoding == PlyEncoding::kAscii && is_position && property.type == ScalarType::kFloat32)
      property.type = ScalarType::kFloat64;
  }
  const PlyProperty* kept_list = element_.find(list);
  if (!list.empty()) {
    if (kept_list == nullptr || !kept_list->length_type) {
      throw Error(ErrorKind::kBadInput, "element " + quote(element) + " has no list " + quote(list), file_);
    }
    list_type_ = kept_list->type;
  }
  BodyReader reader(bytes, header, file_);
  for (const PlyElement* before = header.elements.data(); before != wanted; ++before) reader.read(*before, {});
  mapped_rows_ = reader.read(element_, {&copied_rows_, kept_list, &list_lengths_, &list_bytes_});
}

Column PlyTable::column(std::string_view property) const {
  const char* rows = mapped_rows_ != nullptr ? mapped_rows_ : copied_rows_.data();
  std::size_t offset = 0;
  for (const PlyProperty& candidate : element_.properties) {
    if (candidate.length_type) continue;
    if (candidate.name == property) {
      return {element_.count > 0 ? rows + offset : nullptr, scalar_bytes_per_row(element_), candidate.type,
              big_endian_};
    }
    offset += size_of(candidate.type);
  }
  throw Error(ErrorKind::kBadInput, "element " + quote(element_.name) + " has no property " + quote(property), file_);
}

}  // namespace groundwork
