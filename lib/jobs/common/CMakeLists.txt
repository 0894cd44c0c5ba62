find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(jobs_common
  PUBLIC Groundwork::build Groundwork::containers Groundwork::mesh
  PRIVATE Groundwork::image nlohmann_json::nlohmann_json TBB::tbb)
groundwork_optimise_lightly(groundwork_jobs_common)
