cmake_minimum_required(VERSION 4.4)
project(Akin VERSION 1.0.0 DESCRIPTION "Find pictures by example and feedback" LANGUAGES C CXX)

option(AKIN_TESTS "Build the tests and benchmarks" ON)
option(AKIN_WERROR "Treat compiler warnings as errors" OFF)
set(AKIN_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(GNUInstallDirs)
include(cmake/Compiler.cmake)
include(cmake/CompilerRuntime.cmake)

foreach(part IN ITEMS core ui app/cli app/decoder app/window resources)
  add_subdirectory(${part})
endforeach()
if(AKIN_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
include(cmake/Package.cmake)
