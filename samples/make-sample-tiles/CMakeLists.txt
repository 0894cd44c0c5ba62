add_executable(make-sample-tiles main.cpp harbour.cpp)
target_link_libraries(make-sample-tiles PRIVATE Groundwork::tiles)
