find_package(CLI11 REQUIRED)

add_executable(akin-bench)
akin_sources(akin-bench *.cpp)
target_compile_options(akin-bench PRIVATE -O2)
target_link_libraries(akin-bench PRIVATE akin_test_support CLI11::CLI11)
add_dependencies(akin-bench akin-cli)
