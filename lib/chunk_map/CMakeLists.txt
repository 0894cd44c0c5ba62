groundwork_module(chunk_map PUBLIC Groundwork::chunks Groundwork::image)
