groundwork_tool(gscollide Groundwork::jobs_gscollide nlohmann_json::nlohmann_json)
