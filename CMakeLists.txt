cmake_minimum_required(VERSION 3.25)
project(Groundwork VERSION 0.1.0 LANGUAGES C CXX)

option(GROUNDWORK_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(GROUNDWORK_WERROR "Treat compiler warnings as errors" OFF)
set(GROUNDWORK_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

include(cmake/BuildSettings.cmake)
include(cmake/Targets.cmake)

add_subdirectory(lib)
add_subdirectory(tools)
add_subdirectory(samples)
if(GROUNDWORK_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
