add_executable(bench_collide EXCLUDE_FROM_ALL deposit_bench.cpp)
target_include_directories(bench_collide PRIVATE ${PROJECT_SOURCE_DIR}/lib/collide)
target_link_libraries(bench_collide PRIVATE Groundwork::collide)
