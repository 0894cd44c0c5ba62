groundwork_tests(open3d Groundwork::open3d)
