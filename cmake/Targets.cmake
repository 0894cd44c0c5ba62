# groundwork_module(NAME [PUBLIC libs...] [PRIVATE libs...])
# Makes Groundwork::NAME from every .cpp under the current folder. Only include/ is visible to other targets.
function(groundwork_module name)
  cmake_parse_arguments(ARG "" "" "PUBLIC;PRIVATE" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(groundwork_${name} STATIC ${sources})
  add_library(Groundwork::${name} ALIAS groundwork_${name})
  target_compile_features(groundwork_${name} PUBLIC cxx_std_20)
  target_include_directories(groundwork_${name}
    PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_link_libraries(groundwork_${name} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
endfunction()

# groundwork_tool(NAME libs...) makes the command NAME from every .cpp in the current folder.
function(groundwork_tool name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE groundwork_cli ${ARGN})
endfunction()

# groundwork_tests(NAME libs...) makes NAME_tests from every .cpp in the current folder.
# The tests of a module see its private headers too.
function(groundwork_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  set_target_properties(${name}_tests PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  target_compile_options(${name}_tests PRIVATE -O0) # test bodies compile several times faster
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR}/lib/${name})
  target_link_libraries(${name}_tests PRIVATE groundwork_test_support GTest::gtest_main ${ARGN})
  gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600)
endfunction()

# Adds every folder below the current one that has a CMakeLists.txt.
function(groundwork_add_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list IN LISTS lists)
    get_filename_component(folder ${list} DIRECTORY)
    add_subdirectory(${folder})
  endforeach()
endfunction()
