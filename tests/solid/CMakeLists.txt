groundwork_tests(solid Groundwork::convex Groundwork::solid)
