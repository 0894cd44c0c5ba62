find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(groundwork_cli STATIC ${sources})
target_include_directories(groundwork_cli PUBLIC ..)
# Commands only parse and print, and compile twice as fast for less optimising.
if(GROUNDWORK_SANITIZE)
  target_compile_options(groundwork_cli PUBLIC -O0)
else()
  target_compile_options(groundwork_cli PUBLIC -O1)
endif()
target_link_libraries(groundwork_cli
  PUBLIC Groundwork::core Groundwork::mesh nlohmann_json::nlohmann_json
  PRIVATE CLI11::CLI11 Groundwork::containers pugixml::pugixml spdlog::spdlog TBB::tbb)
groundwork_need(containers mesh)
