add_executable(bench_tiles EXCLUDE_FROM_ALL bench_tiles.cpp)
target_link_libraries(bench_tiles PRIVATE Groundwork::tiles)
