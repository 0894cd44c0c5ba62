find_package(TBB REQUIRED)
# Double precision keeps sweeps against large triangles exact to well under a millimetre.
pkg_check_modules(BULLET64 REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
find_library(GROUNDWORK_RECAST Recast REQUIRED)
find_library(GROUNDWORK_DETOUR Detour REQUIRED)
find_library(GROUNDWORK_DETOUR_CROWD DetourCrowd REQUIRED)
groundwork_module(walk
  PUBLIC Groundwork::mesh
  PRIVATE Groundwork::rays PkgConfig::BULLET64
          ${GROUNDWORK_RECAST} ${GROUNDWORK_DETOUR_CROWD} ${GROUNDWORK_DETOUR} TBB::tbb)
