find_package(TBB REQUIRED)
groundwork_tests(align Groundwork::align Groundwork::sample_rooms TBB::tbb)
