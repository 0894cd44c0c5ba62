# The program that docs/library.md shows.
set(manual ${PROJECT_SOURCE_DIR}/docs/library.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${manual})
file(READ ${manual} text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual_example.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(manual-example ${CMAKE_CURRENT_BINARY_DIR}/manual_example.cpp)
set_target_properties(manual-example PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
target_link_libraries(manual-example PRIVATE Groundwork::jobs_gscollide)

groundwork_tests(jobs Groundwork::jobs Groundwork::sample_rooms)
target_compile_definitions(jobs_tests PRIVATE MANUAL_EXAMPLE="$<TARGET_FILE:manual-example>")
add_dependencies(jobs_tests gscollide manual-example)
