find_library(GROUNDWORK_DRACO draco REQUIRED)
groundwork_module(mesh PUBLIC Groundwork::core PRIVATE Groundwork::containers ${GROUNDWORK_DRACO})
