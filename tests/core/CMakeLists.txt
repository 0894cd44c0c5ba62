groundwork_tests(core)
