#pragma once

// OpenMP's own header is the compiler's, and clang's is a package of its own. These come from the library that Open3D
// brings.
extern "C" int omp_get_max_active_levels();
extern "C" void omp_set_max_active_levels(int levels);

namespace groundwork {

// While it lives, Open3D's loops run on the calling thread alone. They would otherwise take every core, whatever limit
// oneTBB has, and their sums would depend on the number of cores.
class SerialOpen3d {
 public:
  SerialOpen3d() { omp_set_max_active_levels(0); }
  SerialOpen3d(const SerialOpen3d&) = delete;
  SerialOpen3d& operator=(const SerialOpen3d&) = delete;
  ~SerialOpen3d() { omp_set_max_active_levels(levels_); }

 private:
  int levels_ = omp_get_max_active_levels();
};

}  // namespace groundwork
