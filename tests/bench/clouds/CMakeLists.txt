add_executable(bench_clouds EXCLUDE_FROM_ALL clouds_bench.cpp)
target_include_directories(bench_clouds PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(bench_clouds PRIVATE Groundwork::cloud Groundwork::rays)
