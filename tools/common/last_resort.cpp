#include "common/last_resort.h"

#include <unistd.h>

#include <cstdio>
#include <exception>
#include <string_view>

#include "common/command.h"

namespace groundwork::cli {
namespace {

std::terminate_handler usual_handler = nullptr;

bool lacks_resources(const std::exception_ptr& thrown) {
  try {
    std::rethrow_exception(thrown);
  } catch (const std::bad_alloc&) {
    return true;
  } catch (const std::exception& error) {
    return std::string_view(error.what()).starts_with("pthread_create");
  } catch (...) {
    return false;
  }
}

}  // namespace

void exit_cleanly_without_resources() {
  usual_handler = std::set_terminate([] {
    if (const std::exception_ptr thrown = std::current_exception(); !thrown || !lacks_resources(thrown))
      usual_handler();
    std::fputs("error: out of memory, or of threads; fewer --threads need less of both\n", stderr);
    _exit(kNoResources);
  });
}

}  // namespace groundwork::cli
