add_executable(make-sample-tiles main.cpp harbour.cpp kits.cpp model.cpp)
target_link_libraries(make-sample-tiles PRIVATE Groundwork::containers Groundwork::tiles nlohmann_json::nlohmann_json)
groundwork_optimise_lightly(make-sample-tiles)
