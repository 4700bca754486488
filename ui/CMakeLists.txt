find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets DBus GLOBAL)
pkg_check_modules(GIO REQUIRED IMPORTED_TARGET gio-unix-2.0)

add_library(akin_ui STATIC)
akin_sources(akin_ui *.cpp *.h)
set_target_properties(akin_ui PROPERTIES AUTOMOC ON)
qt_add_resources(akin_ui icon PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources
  FILES ${PROJECT_SOURCE_DIR}/resources/akin.png)
target_compile_definitions(akin_ui PUBLIC QT_NO_KEYWORDS)
# -O3 would only slow the build: the inner loops are Qt's and the core's.
target_compile_options(akin_ui PRIVATE $<$<CONFIG:Release>:-O2>)
target_include_directories(akin_ui PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(akin_ui PUBLIC akin_pipeline Qt6::Widgets Qt6::DBus PRIVATE PkgConfig::GIO)
