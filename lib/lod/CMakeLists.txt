find_package(TBB REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(lod
  PUBLIC Groundwork::model Groundwork::splat
  PRIVATE Groundwork::containers Groundwork::rays nlohmann_json::nlohmann_json TBB::tbb)
