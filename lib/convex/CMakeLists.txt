groundwork_module(convex PUBLIC Groundwork::mesh)
