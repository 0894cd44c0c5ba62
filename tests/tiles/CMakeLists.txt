groundwork_tests(tiles Groundwork::containers Groundwork::tiles)
