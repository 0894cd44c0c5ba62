groundwork_module(sample_rooms PUBLIC Groundwork::mesh Groundwork::splat)
