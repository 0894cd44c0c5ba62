add_test(NAME Quality.Rule COMMAND /usr/bin/python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/figures_test.py)

# Together these take under five minutes. `scripts/test.sh --full` runs all the scans.
if(NOT GROUNDWORK_SANITIZE)
  foreach(scan flat yard bathroom corridor kitchen painted-room lab lab-raw terrace paved)
    add_test(NAME Quality.${scan} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/quality.py --gscollide $<TARGET_FILE:gscollide> ${scan})
    set_tests_properties(Quality.${scan} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 600)
  endforeach()
endif()
