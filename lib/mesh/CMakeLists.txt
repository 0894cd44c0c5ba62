find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(mesh PUBLIC Groundwork::core PRIVATE Groundwork::containers nlohmann_json::nlohmann_json)
