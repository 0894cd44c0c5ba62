# Apart from the other tests of the chunks, so that the ThreadSanitizer build stays small.
pkg_check_modules(BULLET REQUIRED IMPORTED_TARGET bullet)
groundwork_tests(streaming Groundwork::chunks Groundwork::sample_terrain PkgConfig::BULLET)
target_include_directories(streaming_tests PRIVATE ${PROJECT_SOURCE_DIR}/lib/chunks)
