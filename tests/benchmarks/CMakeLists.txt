add_library(timing STATIC timing.cpp timed_search.cpp)
target_link_libraries(timing PUBLIC test_support benchmark::benchmark)

add_executable(plain_bfs plain_bfs.cpp)
target_link_libraries(plain_bfs PRIVATE test_support)

foreach(name bfs_benchmark input_benchmark order_benchmark solve_benchmark suite_benchmark)
  add_executable(${name} ${name}.cpp)
  target_link_libraries(${name} PRIVATE timing)
  add_dependencies(${name} grp plain_bfs)
endforeach()
target_link_libraries(suite_benchmark PRIVATE nlohmann_json::nlohmann_json)
