groundwork_tests(physics Groundwork::drop Groundwork::physics Groundwork::sample_rooms Groundwork::shapes)
