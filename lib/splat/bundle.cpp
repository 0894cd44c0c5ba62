#include "bundle.h"

#include <zip.h>

#include "decode.h"
#include "groundwork/core/memory_watch.h"
#include "groundwork/core/text.h"

namespace groundwork::splat_io {
namespace fs = std::filesystem;
namespace {

using Archive = std::unique_ptr<zip_t, decltype(&zip_discard)>;

Archive open_archive(const InputFile& file) {
  const MemoryWatch memory;
  zip_error_t error;
  zip_error_init(&error);
  zip_source_t* source = zip_source_buffer_create(file.bytes().data(), file.bytes().size(), 0, &error);
  Archive archive(source != nullptr ? zip_open_from_source(source, ZIP_RDONLY, &error) : nullptr, &zip_discard);
  const std::string reason = archive ? "" : zip_error_strerror(&error);
  zip_error_fini(&error);
  if (!archive) {
    zip_source_free(source);
    memory.check();
    refuse(file.path(), "is a truncated or damaged ZIP archive (" + reason + ")");
  }
  return archive;
}

fs::path path_beside(const JsonValue& name, bool is_rooted) {
  std::string text = name.string();
  std::replace(text.begin(), text.end(), '\\', '/');
  if (is_rooted && text.starts_with('/')) text.erase(0, 1);
  if (text.empty() || text.front() == '/' || text.find('\0') != std::string::npos) {
    name.fail(quote(text) + " is not a relative file name");
  }
  return name.file().parent_path() / text;
}

}  // namespace

fs::path path_named_by(const JsonValue& name) { return path_beside(name, false); }

fs::path rooted_sog_named_by(const JsonValue& name) {
  fs::path path = path_beside(name, true);
  if (to_lower(path.extension().string()) != ".sog") path += ".sog";
  return path;
}

Member map_file(const fs::path& path) {
  const auto file = std::make_shared<InputFile>(path);
  return {file->bytes(), file, path};
}

Member unzip_member(const InputFile& file, const std::string& name) {
  const Archive archive = open_archive(file);
  zip_stat_t entry;
  if (zip_stat(archive.get(), name.c_str(), 0, &entry) != 0 &&
      zip_stat(archive.get(), name.c_str(), ZIP_FL_NODIR | ZIP_FL_NOCASE, &entry) != 0) {
    refuse(file.path(), "is a ZIP archive without " + quote(name) + ", so not a whole SOG");
  }
  const fs::path path = file.path() / fs::path(name).filename();
  check_length(entry.comp_size, file.bytes().size(), quote(name), file.path());
  check_expansion(entry.comp_size, entry.size, path);

  const std::shared_ptr<char[]> bytes(new char[entry.size + 1]);
  const MemoryWatch memory;
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> stream(zip_fopen_index(archive.get(), entry.index, 0),
                                                                  &zip_fclose);
  if (!stream) memory.check();
  if (!stream) refuse(path, std::string("cannot be unpacked: ") + zip_strerror(archive.get()));
  // Reading past the end makes libzip compare the checksum.
  if (zip_fread(stream.get(), bytes.get(), entry.size) != static_cast<zip_int64_t>(entry.size) ||
      zip_fread(stream.get(), bytes.get() + entry.size, 1) != 0) {
    memory.check();
    refuse(path, "is damaged: its size or checksum is not what the archive says");
  }
  return {{bytes.get(), entry.size}, bytes, path};
}

}  // namespace groundwork::splat_io
