// The files of a work folder: plain values end to end, behind a signature and a checksum. Only the version that wrote
// them reads them, since that is part of their names.
#pragma once

#include <cstring>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <type_traits>
#include <vector>

namespace groundwork::collide {

template <typename Value>
std::string_view raw_bytes(std::span<const Value> values) {
  static_assert(std::is_trivially_copyable_v<Value>);
  return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
}

void write_records(const std::filesystem::path& path, const std::string& bytes);
// Nothing for a file that is missing or damaged.
std::optional<std::string> read_records(const std::filesystem::path& path);

// A type lists its members once, for both of these, by calling one with them all.
struct Packer {
  std::string bytes;

  template <typename... Values>
  void operator()(const Values&... values) {
    (add(values), ...);
  }

 private:
  template <typename Value>
  void add(const Value& value) {
    bytes += raw_bytes(std::span(&value, 1));
  }
  template <typename Value>
  void add(const std::vector<Value>& values) {
    add(values.size());
    bytes += raw_bytes(std::span(values));
  }
};

struct Unpacker {
  std::string_view rest;
  bool sound = true;

  template <typename... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

 private:
  void take_bytes(void* to, std::size_t count) {
    sound = sound && count <= rest.size();
    if (!sound || count == 0) return;
    std::memcpy(to, rest.data(), count);
    rest.remove_prefix(count);
  }
  template <typename Value>
  void take(Value& value) {
    take_bytes(&value, sizeof value);
  }
  template <typename Value>
  void take(std::vector<Value>& values) {
    std::size_t count = 0;
    take(count);
    sound = sound && count <= rest.size() / sizeof(Value);
    values.resize(sound ? count : 0);
    take_bytes(values.data(), values.size() * sizeof(Value));
  }
};

template <typename Record>
void save(const std::filesystem::path& path, const Record& record) {
  Packer packer;
  Record::members(record, packer);
  write_records(path, packer.bytes);
}

template <typename Record>
std::optional<Record> load(const std::filesystem::path& path) {
  const std::optional<std::string> bytes = read_records(path);
  if (!bytes) return std::nullopt;
  Record record;
  Unpacker unpacker{*bytes};
  Record::members(record, unpacker);
  if (!unpacker.sound || !unpacker.rest.empty()) return std::nullopt;
  return record;
}

}  // namespace groundwork::collide
