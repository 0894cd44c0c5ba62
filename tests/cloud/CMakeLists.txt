groundwork_tests(cloud Groundwork::cloud Groundwork::containers Groundwork::sample_rooms PkgConfig::LZF)
