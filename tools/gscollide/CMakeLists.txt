groundwork_tool(gscollide Groundwork::check Groundwork::chunks Groundwork::collide Groundwork::mesh Groundwork::render Groundwork::splat Groundwork::walk)
