# Included by core/CMakeLists.txt. The models run on OpenVINO, in a module that is loaded only when
# something is embedded. See docs/model.md.
get_target_property(core_sources akin_models SOURCES)
list(FILTER core_sources EXCLUDE REGEX "/core/models/runtime/")
set_target_properties(akin_models PROPERTIES SOURCES "${core_sources}")

include(${CMAKE_CURRENT_LIST_DIR}/FetchOpenVino.cmake)
option(AKIN_LEARNED "Fetch OpenVINO and build the module that runs the image model" ON)
if(NOT AKIN_LEARNED)
  return()
endif()
akin_fetch_openvino(openvino)
if(NOT openvino)
  return()
endif()

# The same place relative to bin/ in the build folder and once installed.
set(module_folder lib/akin)

# TBB is left to the system, since OpenCV has loaded that copy already.
file(GLOB openvino_core ${openvino}/openvino/libs/libopenvino.so.*)
file(GLOB openvino_plugin ${openvino}/openvino/libs/libopenvino_*_cpu_plugin.so)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder})
foreach(library IN LISTS openvino_core openvino_plugin)
  cmake_path(GET library FILENAME name)
  file(CREATE_LINK ${library} ${PROJECT_BINARY_DIR}/${module_folder}/${name} COPY_ON_ERROR)
endforeach()

add_library(akin-network MODULE)
akin_sources(akin-network ${CMAKE_CURRENT_LIST_DIR}/runtime/*.cpp)
target_include_directories(akin-network PRIVATE ${PROJECT_SOURCE_DIR})
target_include_directories(akin-network SYSTEM PRIVATE ${openvino}/openvino/include)
target_compile_options(akin-network PRIVATE -O1)
target_link_libraries(akin-network PRIVATE
  ${openvino_core} Eigen3::Eigen)
set_target_properties(akin-network PROPERTIES
  PREFIX ""
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${module_folder}
  INSTALL_RPATH "$ORIGIN"
  BUILD_WITH_INSTALL_RPATH ON)
add_dependencies(akin_models akin-network)

file(GLOB openvino_licences ${openvino}/*.dist-info/licenses)
install(TARGETS akin-network DESTINATION ${module_folder})
install(FILES ${openvino_core} ${openvino_plugin} DESTINATION ${module_folder})
install(DIRECTORY ${openvino_licences}/ DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/akin/openvino)
