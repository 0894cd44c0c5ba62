find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(groundwork_cli STATIC ${sources})
target_include_directories(groundwork_cli PUBLIC ..)
groundwork_optimise_lightly(groundwork_cli)
target_link_libraries(groundwork_cli
  PUBLIC Groundwork::jobs_common
  PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json pugixml::pugixml spdlog::spdlog TBB::tbb)
groundwork_need(jobs_common)
