find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(jobs_gscollide
  PUBLIC Groundwork::jobs_common Groundwork::body_export Groundwork::check Groundwork::collide Groundwork::drop
         Groundwork::render Groundwork::shapes Groundwork::walk
  PRIVATE Groundwork::jobs_lci_pack nlohmann_json::nlohmann_json)
groundwork_optimise_lightly(groundwork_jobs_gscollide)
