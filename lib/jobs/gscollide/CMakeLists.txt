find_package(nlohmann_json REQUIRED GLOBAL)
pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET GLOBAL cpp-httplib)
groundwork_module(jobs_gscollide
  PUBLIC Groundwork::jobs_common Groundwork::body_export Groundwork::check Groundwork::chunks Groundwork::collide
         Groundwork::drop Groundwork::render Groundwork::shapes Groundwork::walk
  PRIVATE Groundwork::align Groundwork::cloud Groundwork::jobs_lci_pack Groundwork::lod
          nlohmann_json::nlohmann_json PkgConfig::HTTPLIB)
groundwork_optimise_lightly(groundwork_jobs_gscollide)
