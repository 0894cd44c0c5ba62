find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(jobs_lodchain
  PUBLIC Groundwork::jobs_common Groundwork::lod
  PRIVATE nlohmann_json::nlohmann_json)
groundwork_optimise_lightly(groundwork_jobs_lodchain)
