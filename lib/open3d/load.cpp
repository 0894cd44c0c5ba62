#include "groundwork/open3d/load.h"

#include <dlfcn.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <string>
#include <system_error>

#include "groundwork/core/error.h"

#ifdef GROUNDWORK_OPEN3D_PLUGIN
asm(".pushsection .rodata\n"
    "groundwork_plugin_begin: .incbin \"" GROUNDWORK_OPEN3D_PLUGIN
    "\"\n"
    "groundwork_plugin_end:\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const char groundwork_plugin_begin[], groundwork_plugin_end[];
#endif

namespace groundwork {
namespace {

[[noreturn]] void fail(const std::string& cause) {
  throw Error(ErrorKind::kResource, "this needs Open3D, which can't be loaded: " + cause);
}

void* load_plugin() {
#ifdef GROUNDWORK_OPEN3D_PLUGIN
  // The file stays open, because the dynamic loader knows a library by its path, which would otherwise be reused.
  const int file = memfd_create("groundwork_open3d_plugin", MFD_CLOEXEC);
  if (file < 0) fail(std::generic_category().message(errno));
  for (const char* next = groundwork_plugin_begin; next != groundwork_plugin_end;) {
    const ssize_t written = write(file, next, groundwork_plugin_end - next);
    if (written < 0) {
      const int cause = errno;
      close(file);
      fail(std::generic_category().message(cause));
    }
    next += written;
  }
  void* plugin = dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (!plugin) {
    close(file);
    fail(dlerror());
  }
  return plugin;
#else
  fail("Groundwork was built without it; install libopen3d-dev and build again");
#endif
}

}  // namespace

const void* open3d_symbol(const char* name) {
  static void* const plugin = load_plugin();
  const void* symbol = dlsym(plugin, name);
  if (!symbol) fail(dlerror());
  return symbol;
}

}  // namespace groundwork
