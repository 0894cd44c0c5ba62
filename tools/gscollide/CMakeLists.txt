groundwork_tool(gscollide Groundwork::collide Groundwork::mesh Groundwork::splat Groundwork::walk)
