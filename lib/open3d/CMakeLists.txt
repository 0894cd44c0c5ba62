# Loading Open3D takes 100 ms, so no program links it. The code that calls it is a plugin, made from plugin/. The module
# carries the plugin's bytes, so that a program has no file to install or to find.
groundwork_module(open3d EXCEPT plugin PUBLIC Groundwork::core PRIVATE ${CMAKE_DL_LIBS})

find_package(Open3D QUIET)
if(NOT Open3D_FOUND)
  message(NOTICE "Open3D is left out, so point clouds can't be read, nor scans aligned; "
                 "`scripts/setup.sh build` installs it")
  return()
endif()
find_package(TBB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS plugin/*.cpp)
add_library(groundwork_open3d_plugin MODULE ${sources})
target_include_directories(groundwork_open3d_plugin PRIVATE . internal)
target_link_libraries(groundwork_open3d_plugin PRIVATE Groundwork::core Open3D::Open3D TBB::tbb)
target_link_options(groundwork_open3d_plugin PRIVATE LINKER:--exclude-libs,ALL $<$<CONFIG:Release>:-s>)
# Under AddressSanitizer Eigen allocates in another way, so Open3D could not free the plugin's matrices.
if(GROUNDWORK_SANITIZE)
  target_compile_options(groundwork_open3d_plugin PRIVATE -fno-sanitize=all)
endif()

add_custom_command(OUTPUT plugin.stamp COMMAND ${CMAKE_COMMAND} -E touch plugin.stamp DEPENDS groundwork_open3d_plugin)
add_dependencies(groundwork_open3d groundwork_open3d_plugin)
set_source_files_properties(load.cpp PROPERTIES OBJECT_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/plugin.stamp
  COMPILE_DEFINITIONS GROUNDWORK_OPEN3D_PLUGIN="$<TARGET_FILE:groundwork_open3d_plugin>")
set_property(GLOBAL PROPERTY GROUNDWORK_OPEN3D_PACKAGE libopen3d${Open3D_VERSION_MAJOR}.${Open3D_VERSION_MINOR})
