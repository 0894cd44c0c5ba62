groundwork_module(geometry)
