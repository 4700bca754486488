find_package(CLI11 REQUIRED)
find_package(PNG REQUIRED)

add_executable(akin-cli)
akin_sources(akin-cli *.cpp)
target_compile_definitions(akin-cli PRIVATE AKIN_VERSION="${PROJECT_VERSION}")
target_include_directories(akin-cli PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(akin-cli PRIVATE akin_evaluation CLI11::CLI11 PNG::PNG)
akin_install_program(akin-cli ${CMAKE_INSTALL_BINDIR})
