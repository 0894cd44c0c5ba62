groundwork_tests(compatibility Groundwork::chunks Groundwork::lod Groundwork::physics Groundwork::tiles)
add_dependencies(compatibility_tests gscollide tileworld)
