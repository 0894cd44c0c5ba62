#include "parallel.h"

#include <tbb/parallel_for.h>

namespace groundwork::align {

void parallel_each(std::size_t count, const std::function<void(std::size_t)>& work) {
  tbb::parallel_for(std::size_t{0}, count, work);
}

}  // namespace groundwork::align
