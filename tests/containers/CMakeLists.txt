groundwork_tests(containers Groundwork::containers)
