find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(SQLite3 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(CORE_LIBRARIES REQUIRED IMPORTED_TARGET
  glib-2.0 lapacke libturbojpeg libxxhash libzstd openblas)
# OpenCV's own CMake package comes only with the whole of OpenCV, Qt 5 included.
find_path(OPENCV_INCLUDE_DIR opencv2/core.hpp PATH_SUFFIXES opencv4 REQUIRED)
foreach(library IN ITEMS opencv_core opencv_imgproc opencv_ml SQLiteCpp csv)
  find_library(${library}_LIBRARY ${library} REQUIRED)
  list(APPEND plain_libraries ${${library}_LIBRARY})
endforeach()

add_library(akin_core STATIC)
akin_sources(akin_core *.cpp)
target_include_directories(akin_core PUBLIC ${PROJECT_SOURCE_DIR})
target_include_directories(akin_core SYSTEM PUBLIC ${OPENCV_INCLUDE_DIR})
target_compile_options(akin_core PRIVATE -fno-math-errno -fno-trapping-math -fopenmp-simd)
target_link_libraries(akin_core PUBLIC ${plain_libraries} Eigen3::Eigen fmt::fmt
  nlohmann_json::nlohmann_json PkgConfig::CORE_LIBRARIES SQLite::SQLite3 Threads::Threads)
include(models/Runtime.cmake)
