add_library(groundwork_fuzz_targets STATIC
  cloud_targets.cpp geometry_targets.cpp splat_targets.cpp targets.cpp tile_targets.cpp ../splat/encoders.cpp)
target_compile_options(groundwork_fuzz_targets PRIVATE -O0 -fno-sanitize=all) # only the product guides the fuzzer
target_include_directories(groundwork_fuzz_targets PRIVATE ${PROJECT_SOURCE_DIR}/lib/jobs/gscollide)
target_link_libraries(groundwork_fuzz_targets PUBLIC
  nlohmann_json::nlohmann_json
  groundwork_test_support
  PkgConfig::LZF
  PkgConfig::SPLAT_CODECS
  Groundwork::build
  Groundwork::chunks
  Groundwork::cloud
  Groundwork::containers
  Groundwork::jobs_gscollide
  Groundwork::lod
  Groundwork::physics
  Groundwork::sample_terrain
  Groundwork::tiles)

# scripts/fuzz.sh configures the build that has the fuzzer. Any build checks that the seeds are accepted.
add_library(groundwork_fuzz_main OBJECT EXCLUDE_FROM_ALL main.cpp mutate.cpp)
target_compile_options(groundwork_fuzz_main PRIVATE -fno-sanitize=all)
target_link_libraries(groundwork_fuzz_main PUBLIC groundwork_fuzz_targets)
if(GROUNDWORK_SANITIZE MATCHES fuzzer)
  add_executable(fuzz-parsers)
  target_link_libraries(fuzz-parsers PRIVATE groundwork_fuzz_main)
  target_link_options(fuzz-parsers PRIVATE -fsanitize=fuzzer LINKER:--wrap=mmap,--wrap=munmap)
endif()
add_subdirectory(checks)
