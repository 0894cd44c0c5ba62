find_package(nlohmann_json REQUIRED GLOBAL)
find_library(GROUNDWORK_MESHOPTIMIZER meshoptimizer REQUIRED)
find_library(GROUNDWORK_DRACO draco REQUIRED)
groundwork_module(containers
  PUBLIC Groundwork::core
  PRIVATE nlohmann_json::nlohmann_json ${GROUNDWORK_MESHOPTIMIZER} ${GROUNDWORK_DRACO})
