find_package(TBB REQUIRED)
find_package(hwy REQUIRED)
find_package(Imath REQUIRED)
groundwork_tests(collide Groundwork::check Groundwork::collide Groundwork::rays Groundwork::sample_rooms Groundwork::solid
  Groundwork::walk PkgConfig::BULLET64 TBB::tbb hwy::hwy ${GROUNDWORK_OPENVDB} Imath::Imath)
add_dependencies(collide_tests gscollide)
