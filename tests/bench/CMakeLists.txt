# scripts/bench.sh builds these on demand.
groundwork_add_subfolders()
