groundwork_tests(cli
  nlohmann_json::nlohmann_json
  Groundwork::mesh
  Groundwork::splat)
add_dependencies(cli_tests gscollide)
