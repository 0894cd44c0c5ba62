find_library(GROUNDWORK_EMBREE NAMES embree4 embree3 REQUIRED)
find_package(TBB REQUIRED)
groundwork_module(rays PUBLIC Groundwork::mesh Groundwork::splat PRIVATE ${GROUNDWORK_EMBREE} TBB::tbb)
