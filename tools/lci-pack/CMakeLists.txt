groundwork_tool(lci-pack Groundwork::jobs_lci_pack)
