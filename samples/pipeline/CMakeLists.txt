# A game's asset build, with all four commands. It is a project of its own:
#   cmake -S samples/pipeline -B /tmp/pipeline -G Ninja -DCMAKE_PREFIX_PATH=<where Groundwork is installed>
# With -DGROUNDWORK_GIT=<a git URL>, it builds Groundwork too.
cmake_minimum_required(VERSION 3.25)
project(Pipeline LANGUAGES CXX)

if(GROUNDWORK_GIT)
  include(FetchContent)
  set(GROUNDWORK_TAG main CACHE STRING "The branch, tag or commit of Groundwork")
  FetchContent_Declare(Groundwork GIT_REPOSITORY ${GROUNDWORK_GIT} GIT_TAG ${GROUNDWORK_TAG} OVERRIDE_FIND_PACKAGE)
endif()
find_package(Groundwork REQUIRED)

# A real project has its scans as files. This one draws its own.
add_executable(make-scan make_scan.cpp)
target_link_libraries(make-scan PRIVATE Groundwork::splat)
add_custom_command(OUTPUT Yard.ply COMMAND make-scan Yard.ply DEPENDS make-scan)

groundwork_add_collision(yard_collision INPUT ${CMAKE_CURRENT_BINARY_DIR}/Yard.ply OUTPUT out/Yard.collision.ply
  OPTIONS --up +z --metres-per-unit 1 --edits ${CMAKE_CURRENT_SOURCE_DIR}/assets/Yard.edits.json)
groundwork_add_chunks(yard_chunks INPUT ${yard_collision_OUTPUT} OUTPUT out/Yard.lci OPTIONS --cell 2)
groundwork_add_shapes(ramp_shapes INPUT assets/Ramp.obj OUTPUT out/Ramp.physics.json)
groundwork_add_lods(ramp_lods INPUT assets/Ramp.obj OUTPUT out/Ramp.glb OPTIONS --ratios 1,0.5)
groundwork_add_tile_bake(coast_bake INPUT assets/coast.json)

# The game links no OpenVDB, Embree, Assimp or Bullet.
add_executable(game game.cpp)
target_link_libraries(game PRIVATE Groundwork::chunks Groundwork::physics Groundwork::tiles)
