find_package(Qt6 REQUIRED COMPONENTS Test)

add_executable(ui_tests)
akin_sources(ui_tests *_test.cpp *subjects.cpp *run_tests.cpp)
target_compile_options(ui_tests PRIVATE -O0)
target_link_libraries(ui_tests PRIVATE akin_test_support akin_ui Qt6::Test)
add_dependencies(ui_tests akin akin-cli)
akin_add_tests(ui_tests)

add_executable(akin-window-bench bench/main.cpp)
target_compile_options(akin-window-bench PRIVATE -O0)
target_link_libraries(akin-window-bench PRIVATE akin_ui Qt6::Test)
