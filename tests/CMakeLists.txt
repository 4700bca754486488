find_package(GTest REQUIRED)
include(GoogleTest)

set(AKIN_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Folder of public data sets; tests that need one skip without it")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_library(akin_test_support STATIC)
akin_sources(akin_test_support support/*.cpp)
target_include_directories(akin_test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(akin_test_support PUBLIC akin_evaluation GTest::gtest GTest::gmock)
set_source_files_properties(support/locations.cpp PROPERTIES COMPILE_DEFINITIONS
  "AKIN_TEST_DATA=\"${AKIN_TEST_DATA}\";AKIN_PROGRAMS=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\";\
AKIN_PROJECT_DATA=\"${CMAKE_CURRENT_SOURCE_DIR}/data\"")

# Tests never see the user's own collection or image model.
function(akin_add_tests target)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
    PROPERTIES LABELS ${target} TIMEOUT 900
    ENVIRONMENT XDG_DATA_HOME=${PROJECT_BINARY_DIR}/test-data-home)
endfunction()

# One test program for each folder of core/, and one for the command line.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true core/* app)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${name}_tests)
    akin_sources(${name}_tests ${folder}/*.cpp)
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE akin_test_support GTest::gtest_main)
    akin_add_tests(${name}_tests)
  endif()
endforeach()

foreach(part IN ITEMS faults sanitize ui bench keyword_bench model)
  add_subdirectory(${part})
endforeach()
