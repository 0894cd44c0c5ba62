find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(physics PUBLIC Groundwork::convex PRIVATE Groundwork::containers nlohmann_json::nlohmann_json)
