groundwork_tool(gscollide
  Groundwork::mesh
  Groundwork::splat
  Groundwork::walk)
