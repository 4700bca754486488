find_package(GTest REQUIRED)
include(GoogleTest)

set(AKIN_TEST_DATA ${PROJECT_SOURCE_DIR}/../shared/data CACHE PATH
  "Folder of public data sets; tests that need one skip without it")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(akin_test_support STATIC ${support_sources})
target_link_libraries(akin_test_support PUBLIC akin_core GTest::gtest GTest::gmock)
set_source_files_properties(support/locations.cpp PROPERTIES COMPILE_DEFINITIONS
  "AKIN_TEST_DATA=\"${AKIN_TEST_DATA}\";AKIN_PROGRAMS=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}\"")

# One test program for each folder of core/, and one for the command line.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true core/* app)
foreach(folder IN LISTS folders)
  cmake_path(GET folder FILENAME name)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  if(sources)
    add_executable(${name}_tests ${sources})
    target_compile_options(${name}_tests PRIVATE -O0)
    target_link_libraries(${name}_tests PRIVATE akin_test_support GTest::gtest_main)
    gtest_discover_tests(${name}_tests DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
  endif()
endforeach()

foreach(part IN ITEMS ui bench)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${part}/CMakeLists.txt)
    add_subdirectory(${part})
  endif()
endforeach()
