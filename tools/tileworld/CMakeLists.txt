groundwork_tool(tileworld Groundwork::jobs_tileworld)
