# These parts of CGAL are under the GPL: no module that a game links may depend on this one.
# CGAL is headers only, and its own CMake package changes the flags of the whole build.
find_path(GROUNDWORK_CGAL CGAL/alpha_wrap_3.h REQUIRED)
find_library(GROUNDWORK_GMP gmp REQUIRED)
find_library(GROUNDWORK_MPFR mpfr REQUIRED)

groundwork_module(solid PUBLIC Groundwork::mesh PRIVATE ${GROUNDWORK_MPFR} ${GROUNDWORK_GMP})
target_include_directories(groundwork_solid SYSTEM PRIVATE ${GROUNDWORK_CGAL})
target_compile_options(groundwork_solid PRIVATE -frounding-math) # its interval arithmetic changes the rounding mode
