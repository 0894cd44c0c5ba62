groundwork_module(mesh PUBLIC Groundwork::core)
