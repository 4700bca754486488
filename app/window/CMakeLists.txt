find_package(CLI11 REQUIRED)

add_executable(akin main.cpp)
target_compile_definitions(akin PRIVATE AKIN_VERSION="${PROJECT_VERSION}")
target_compile_options(akin PRIVATE $<$<CONFIG:Release>:-O1>)
target_link_libraries(akin PRIVATE akin_ui CLI11::CLI11)
akin_install_program(akin ${CMAKE_INSTALL_BINDIR})
