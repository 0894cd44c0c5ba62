find_package(Eigen3 REQUIRED NO_MODULE)
find_package(TBB REQUIRED)
groundwork_module(align
  PUBLIC Groundwork::cloud Groundwork::image Groundwork::mesh Groundwork::splat
  PRIVATE Groundwork::open3d Eigen3::Eigen TBB::tbb)
