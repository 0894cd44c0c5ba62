find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_tests(lod Groundwork::containers Groundwork::lod Groundwork::rays Groundwork::sample_rooms nlohmann_json::nlohmann_json)
add_dependencies(lod_tests lodchain)
