groundwork_tests(image Groundwork::image)
