find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
# OpenVDB's own find module changes BUILD_SHARED_LIBS and asks for much that only its tools need.
find_library(GROUNDWORK_OPENVDB openvdb REQUIRED)
find_library(GROUNDWORK_RECAST Recast REQUIRED)
find_package(Imath REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)

groundwork_module(collide
  PUBLIC Groundwork::mesh Groundwork::splat
  PRIVATE Groundwork::build ${GROUNDWORK_OPENVDB} ${GROUNDWORK_RECAST} Imath::Imath Eigen3::Eigen TBB::tbb hwy::hwy)
