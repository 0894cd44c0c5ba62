pkg_check_modules(BULLET64 REQUIRED IMPORTED_TARGET GLOBAL bullet-float64)
groundwork_module(drop PUBLIC Groundwork::physics PRIVATE PkgConfig::BULLET64)
