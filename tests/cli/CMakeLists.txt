groundwork_tests(cli
  nlohmann_json::nlohmann_json
  Groundwork::image
  Groundwork::mesh
  Groundwork::sample_rooms
  Groundwork::splat)
add_dependencies(cli_tests gscollide)
