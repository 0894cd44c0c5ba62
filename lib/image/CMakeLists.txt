pkg_check_modules(SPNG REQUIRED IMPORTED_TARGET GLOBAL spng)
pkg_check_modules(IMAGE_CODECS REQUIRED IMPORTED_TARGET GLOBAL libwebp stb)
groundwork_module(image PUBLIC Groundwork::core PRIVATE PkgConfig::IMAGE_CODECS PkgConfig::SPNG)

find_file(GROUNDWORK_FONT DejaVuSans.ttf PATHS /usr/share/fonts PATH_SUFFIXES truetype/dejavu TTF dejavu-sans-fonts
  DOC "The TrueType font of captions" REQUIRED)
set_source_files_properties(font.cpp PROPERTIES
  COMPILE_DEFINITIONS GROUNDWORK_FONT="${GROUNDWORK_FONT}" OBJECT_DEPENDS ${GROUNDWORK_FONT})
