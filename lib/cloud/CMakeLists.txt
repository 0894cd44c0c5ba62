pkg_check_modules(LZF REQUIRED IMPORTED_TARGET GLOBAL liblzf)
groundwork_module(cloud PUBLIC Groundwork::core PRIVATE Groundwork::containers PkgConfig::LZF)
