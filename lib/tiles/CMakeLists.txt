find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
groundwork_module(tiles
  PUBLIC Groundwork::core Groundwork::image Groundwork::mesh
  PRIVATE Groundwork::containers nlohmann_json::nlohmann_json pugixml::pugixml)
# g++ 12 wrongly warns of overlap in "text" + std::string at -O3.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(groundwork_tiles PRIVATE -Wno-restrict -Wno-unknown-warning-option) # the second is for clang-tidy
endif()
