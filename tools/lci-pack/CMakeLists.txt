groundwork_tool(lci-pack Groundwork::chunk_map Groundwork::chunks)
