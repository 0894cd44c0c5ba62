find_package(nlohmann_json REQUIRED GLOBAL)
find_package(pugixml REQUIRED GLOBAL)
groundwork_module(body_export PUBLIC Groundwork::physics
                  PRIVATE Groundwork::containers Groundwork::model nlohmann_json::nlohmann_json pugixml::pugixml)
