pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libwebp stb)
groundwork_module(image PUBLIC Groundwork::core PRIVATE PkgConfig::IMAGE_CODECS PkgConfig::SPNG)
