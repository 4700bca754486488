find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)

add_executable(akin-cli)
akin_sources(akin-cli *.cpp)
target_compile_definitions(akin-cli PRIVATE AKIN_VERSION="${PROJECT_VERSION}")
target_compile_options(akin-cli PRIVATE -O1)
target_link_libraries(akin-cli PRIVATE akin_core CLI11::CLI11 PNG::PNG)
install(TARGETS akin-cli)
