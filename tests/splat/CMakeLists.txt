groundwork_tests(splat Groundwork::containers Groundwork::splat PkgConfig::SPLAT_CODECS)
