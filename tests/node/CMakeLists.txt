# Each drives our commands, and most a headless Chromium too, which draws on all cores.
file(GLOB scripts CONFIGURE_DEPENDS *.test.mjs)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  add_test(NAME Web.${name} COMMAND ${GROUNDWORK_NODE} ${script})
  set_tests_properties(Web.${name} PROPERTIES
    ENVIRONMENT GROUNDWORK_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY} TIMEOUT 900 PROCESSORS 2)
  if(NOT TARGET groundwork_pages OR NOT EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/node_modules OR GROUNDWORK_SANITIZE AND NOT name STREQUAL view_server)
    set_tests_properties(Web.${name} PROPERTIES DISABLED ON)
  endif()
endforeach()
