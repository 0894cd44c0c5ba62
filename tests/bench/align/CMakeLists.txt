add_executable(bench_align EXCLUDE_FROM_ALL trials.cpp)
target_include_directories(bench_align PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_align PRIVATE Groundwork::align Groundwork::containers)
