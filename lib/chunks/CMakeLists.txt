find_package(Threads REQUIRED)
groundwork_module(chunks PUBLIC Groundwork::mesh PRIVATE Groundwork::containers Threads::Threads)
