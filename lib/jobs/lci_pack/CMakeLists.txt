find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(jobs_lci_pack
  PUBLIC Groundwork::jobs_common Groundwork::chunks
  PRIVATE Groundwork::chunk_map nlohmann_json::nlohmann_json TBB::tbb)
groundwork_optimise_lightly(groundwork_jobs_lci_pack)
