find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_module(containers PUBLIC Groundwork::core PRIVATE nlohmann_json::nlohmann_json)
