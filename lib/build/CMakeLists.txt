file(GLOB_RECURSE hashed CONFIGURE_DEPENDS
  ${PROJECT_SOURCE_DIR}/lib/*.cpp ${PROJECT_SOURCE_DIR}/lib/*.h ${PROJECT_SOURCE_DIR}/lib/CMakeLists.txt)
list(APPEND hashed ${PROJECT_SOURCE_DIR}/CMakeLists.txt ${PROJECT_SOURCE_DIR}/cmake/BuildSettings.cmake)
set(list ${CMAKE_CURRENT_BINARY_DIR}/hashed_sources.txt) # changes when a source is removed, too
set(script ${PROJECT_SOURCE_DIR}/cmake/HashSources.cmake)
file(CONFIGURE OUTPUT ${list} CONTENT "@hashed@" @ONLY NEWLINE_STYLE UNIX)
add_custom_command(OUTPUT source_hash.cpp COMMAND ${CMAKE_COMMAND} -DLIST=${list} -DOUTPUT=source_hash.cpp -P ${script}
  DEPENDS ${hashed} ${list} ${script} COMMENT "Hashing the sources" VERBATIM)

find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(build PUBLIC Groundwork::mesh PRIVATE Groundwork::containers nlohmann_json::nlohmann_json)
groundwork_optimise_lightly(groundwork_build)
target_sources(groundwork_build PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/source_hash.cpp)
