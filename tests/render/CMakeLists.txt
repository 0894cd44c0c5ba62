groundwork_tests(render Groundwork::render Groundwork::sample_rooms)
