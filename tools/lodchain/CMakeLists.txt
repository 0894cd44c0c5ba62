groundwork_tool(lodchain Groundwork::lod)
