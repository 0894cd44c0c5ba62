find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
pkg_check_modules(TILED_CODECS REQUIRED IMPORTED_TARGET GLOBAL libzstd zlib)
groundwork_module(tiles
  PUBLIC Groundwork::core Groundwork::image Groundwork::mesh
  PRIVATE Groundwork::containers nlohmann_json::nlohmann_json pugixml::pugixml PkgConfig::TILED_CODECS)
# g++ 12 wrongly warns of overlap in "text" + std::string at -O3.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  target_compile_options(groundwork_tiles PRIVATE -Wno-restrict -Wno-unknown-warning-option) # the second is for clang-tidy
endif()
# These only parse and describe, and compile twice as fast for less optimising.
file(GLOB describing import/*.cpp learn/*.cpp export/g*.cpp export/tmj.cpp pieces/materials.cpp set/read_*.cpp
                     set/rule*.cpp tiled/document.cpp kit/*.cpp seams/mends.cpp)
set_source_files_properties(${describing} PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O1>)
