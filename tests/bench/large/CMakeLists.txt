add_executable(bench_large EXCLUDE_FROM_ALL write_district.cpp)
target_link_libraries(bench_large PRIVATE Groundwork::splat)
