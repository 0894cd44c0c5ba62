groundwork_module(sample_terrain PUBLIC Groundwork::mesh)
