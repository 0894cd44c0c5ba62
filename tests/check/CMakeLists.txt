groundwork_tests(check Groundwork::check Groundwork::sample_rooms)
