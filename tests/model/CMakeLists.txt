add_executable(akin-embed EXCLUDE_FROM_ALL embed.cpp)
target_compile_options(akin-embed PRIVATE -O0)
target_link_libraries(akin-embed PRIVATE akin_models)
