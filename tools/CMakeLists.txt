groundwork_add_subfolders()
