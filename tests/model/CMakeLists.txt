find_package(nlohmann_json REQUIRED GLOBAL)
groundwork_tests(model Groundwork::containers Groundwork::model nlohmann_json::nlohmann_json)
