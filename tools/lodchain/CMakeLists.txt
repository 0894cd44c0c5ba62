groundwork_tool(lodchain Groundwork::jobs_lodchain)
