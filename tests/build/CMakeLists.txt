groundwork_tests(build Groundwork::build nlohmann_json::nlohmann_json)
target_compile_definitions(build_tests PRIVATE CMAKE_PROGRAM="${CMAKE_COMMAND}")
