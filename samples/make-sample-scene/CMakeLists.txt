add_executable(make-sample-scene main.cpp)
target_link_libraries(make-sample-scene PRIVATE Groundwork::cloud Groundwork::sample_rooms)
