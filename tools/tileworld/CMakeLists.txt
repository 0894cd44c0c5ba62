groundwork_tool(tileworld Groundwork::tiles)
