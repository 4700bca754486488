add_executable(akin-keyword-bench main.cpp)
target_compile_options(akin-keyword-bench PRIVATE -O1)
target_link_libraries(akin-keyword-bench PRIVATE akin_pipeline)
