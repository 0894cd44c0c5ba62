find_package(GTest REQUIRED)
include(GoogleTest)
groundwork_add_subfolders()
