groundwork_add_subfolders(pipeline) # which is a project of its own
