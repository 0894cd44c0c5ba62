groundwork_tests(cli
  nlohmann_json::nlohmann_json
  PkgConfig::SPLAT_CODECS
  pugixml::pugixml
  Groundwork::cloud
  Groundwork::containers
  Groundwork::convex
  Groundwork::image
  Groundwork::mesh
  Groundwork::model
  Groundwork::rays
  Groundwork::sample_rooms
  Groundwork::sample_terrain
  Groundwork::splat)
target_sources(cli_tests PRIVATE ../lod/models.cpp ../splat/encoders.cpp)
add_dependencies(cli_tests gscollide lci-pack lodchain stream-collision tileworld)
