find_package(TBB REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
groundwork_module(shapes PUBLIC Groundwork::convex Groundwork::model PRIVATE Eigen3::Eigen TBB::tbb)
