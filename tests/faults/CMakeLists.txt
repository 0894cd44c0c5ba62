add_library(groundwork_fault_shim MODULE shim/shim.cpp)
target_compile_options(groundwork_fault_shim PRIVATE -fno-sanitize=all -U_FORTIFY_SOURCE)
target_link_options(groundwork_fault_shim PRIVATE -fno-sanitize=all)

groundwork_tests(faults Groundwork::sample_rooms Groundwork::sample_terrain)
target_compile_definitions(faults_tests PRIVATE FAULT_SHIM="$<TARGET_FILE:groundwork_fault_shim>")
add_dependencies(faults_tests groundwork_fault_shim gscollide lci-pack lodchain tileworld)
