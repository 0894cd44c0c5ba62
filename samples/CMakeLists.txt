groundwork_add_subfolders(pipeline)

# The pipeline is a project of its own. This only tells editors and clang-tidy how its files compile.
add_library(pipeline_sources OBJECT EXCLUDE_FROM_ALL pipeline/game.cpp pipeline/make_scan.cpp)
target_link_libraries(pipeline_sources PRIVATE Groundwork::chunks Groundwork::physics Groundwork::splat Groundwork::tiles)
