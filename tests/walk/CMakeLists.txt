groundwork_tests(walk Groundwork::sample_rooms Groundwork::walk)
