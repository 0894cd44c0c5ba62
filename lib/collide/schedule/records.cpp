#include "schedule/records.h"

#include "groundwork/core/error.h"
#include "groundwork/core/files.h"
#include "groundwork/core/hash.h"

namespace groundwork::collide {
namespace {

std::string header_for(std::string_view bytes) { return "Groundwork blocks 1\n" + Hasher().add(bytes).hex(); }

}  // namespace

void write_records(const std::filesystem::path& path, const std::string& bytes) {
  OutputFile file(path);
  file.write(header_for(bytes));
  file.write(bytes);
  file.commit();
}

std::optional<std::string> read_records(const std::filesystem::path& path) {
  try {
    const InputFile file(path);
    const std::string_view bytes = file.bytes().substr(std::min(header_for({}).size(), file.bytes().size()));
    if (file.bytes().starts_with(header_for(bytes))) return std::string(bytes);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::kBadInput) throw;
  }
  return std::nullopt;
}

}  // namespace groundwork::collide
