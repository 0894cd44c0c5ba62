find_package(TBB REQUIRED)
groundwork_module(render PUBLIC Groundwork::image Groundwork::rays PRIVATE TBB::tbb)
