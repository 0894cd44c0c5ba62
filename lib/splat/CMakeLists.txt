groundwork_module(splat PUBLIC Groundwork::core)
