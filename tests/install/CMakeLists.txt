# deb.sh and fetch.sh take longer, and belong to `scripts/test.sh --full`.
if(GROUNDWORK_INSTALL AND NOT GROUNDWORK_SANITIZE)
  add_test(NAME Install.BuildsThePipeline COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/installed.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(Install.BuildsThePipeline PROPERTIES TIMEOUT 600)
endif()
