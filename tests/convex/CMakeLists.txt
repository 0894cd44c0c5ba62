groundwork_tests(convex Groundwork::convex)
