groundwork_tests(chunks Groundwork::chunk_map Groundwork::chunks Groundwork::sample_terrain)
