groundwork_tests(containers Groundwork::containers ${GROUNDWORK_DRACO})
