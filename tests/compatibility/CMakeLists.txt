groundwork_tests(compatibility Groundwork::chunks Groundwork::lod Groundwork::physics Groundwork::tiles)
add_dependencies(compatibility_tests gscollide lci-pack lodchain make-sample-scene tileworld)

add_test(NAME Release010.FlagsExitCodesAndJsonKeysRemain COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/interface.py check
  ${CMAKE_RUNTIME_OUTPUT_DIRECTORY} ${CMAKE_CURRENT_SOURCE_DIR}/0.1.0)
set_tests_properties(Release010.FlagsExitCodesAndJsonKeysRemain PROPERTIES TIMEOUT 600)

# A program written for the release compiles and links.
include(0.1.0-interface/targets.cmake)
list(TRANSFORM released_modules PREPEND Groundwork::)
file(GLOB program 0.1.0-interface/*.cpp)
target_sources(compatibility_tests PRIVATE ${program})
target_link_libraries(compatibility_tests PRIVATE ${released_modules})
set_source_files_properties(${program} PROPERTIES COMPILE_OPTIONS -Wno-missing-field-initializers)

# All of today's public headers compile together, and need no internal one.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/lib/*.h)
list(FILTER headers INCLUDE REGEX "/include/groundwork/[^/]+/[^/]+$")
list(TRANSFORM headers REPLACE "/groundwork/[^/]+/[^/]+$" "" OUTPUT_VARIABLE folders)
list(TRANSFORM headers REPLACE ".*/(groundwork/[^/]+/[^/]+)$" "#include \"\\1\"\n")
list(JOIN headers "" includes)
file(CONFIGURE OUTPUT all_headers.cpp CONTENT "${includes}")
add_library(groundwork_all_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/all_headers.cpp)
target_include_directories(groundwork_all_headers PRIVATE ${folders})
add_dependencies(compatibility_tests groundwork_all_headers)
