# Each program's jobs are a module of their own, so that using one brings no other's dependencies. This links them all.
set(modules Groundwork::jobs_gscollide Groundwork::jobs_lci_pack Groundwork::jobs_lodchain Groundwork::jobs_tileworld)
add_library(groundwork_jobs INTERFACE)
add_library(Groundwork::jobs ALIAS groundwork_jobs)
target_link_libraries(groundwork_jobs INTERFACE ${modules})
set_target_properties(groundwork_jobs PROPERTIES EXPORT_NAME jobs)
groundwork_need(${modules})
