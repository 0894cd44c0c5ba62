#include "common/threads.h"

#include <tbb/parallel_for.h>

namespace groundwork::cli {

void on_all_threads(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

}  // namespace groundwork::cli
