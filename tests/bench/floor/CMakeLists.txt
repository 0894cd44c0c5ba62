pkg_check_modules(FLOOR REQUIRED IMPORTED_TARGET libwebp libzip)
add_executable(decode-floor EXCLUDE_FROM_ALL decode_floor.cpp)
target_link_libraries(decode-floor PRIVATE PkgConfig::FLOOR)
