add_executable(bench_splat_lod EXCLUDE_FROM_ALL merge_bench.cpp)
target_link_libraries(bench_splat_lod PRIVATE Groundwork::lod)
