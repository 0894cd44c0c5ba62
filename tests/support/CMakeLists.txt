file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(groundwork_test_support STATIC ${sources})
target_include_directories(groundwork_test_support PUBLIC ..)
target_compile_options(groundwork_test_support PRIVATE -O0)
target_compile_definitions(groundwork_test_support PRIVATE
  GROUNDWORK_SOURCE_DIR="${PROJECT_SOURCE_DIR}" GROUNDWORK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
target_link_libraries(groundwork_test_support PUBLIC Groundwork::core GTest::gtest)
