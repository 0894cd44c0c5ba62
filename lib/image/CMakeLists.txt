pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
groundwork_module(image PUBLIC Groundwork::core PRIVATE PkgConfig::SPNG)
