groundwork_tests(rays Groundwork::rays Groundwork::sample_rooms)
