groundwork_tests(mesh Groundwork::mesh)
