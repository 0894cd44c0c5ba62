find_package(nlohmann_json REQUIRED GLOBAL)
find_library(GROUNDWORK_ASSIMP assimp REQUIRED)
groundwork_module(model
  PUBLIC Groundwork::image Groundwork::mesh
  PRIVATE Groundwork::containers nlohmann_json::nlohmann_json ${GROUNDWORK_ASSIMP})
