find_library(GROUNDWORK_MUJOCO mujoco REQUIRED)
groundwork_tests(physics Groundwork::body_export Groundwork::drop Groundwork::physics Groundwork::sample_rooms
                 Groundwork::shapes ${GROUNDWORK_MUJOCO})
