groundwork_tests(tiles Groundwork::containers Groundwork::tiles PkgConfig::TILED_CODECS)
