find_package(TBB REQUIRED)
groundwork_module(check PUBLIC Groundwork::rays PRIVATE TBB::tbb)
