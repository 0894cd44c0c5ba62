pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
groundwork_module(core PUBLIC Groundwork::geometry PRIVATE PkgConfig::XXHASH)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS GROUNDWORK_VERSION="${PROJECT_VERSION}")
