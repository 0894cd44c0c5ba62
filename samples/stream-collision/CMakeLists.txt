add_executable(stream-collision main.cpp)
target_link_libraries(stream-collision PRIVATE Groundwork::chunks)
