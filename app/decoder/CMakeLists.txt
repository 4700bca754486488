find_package(PkgConfig REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(DECODER_LIBRARIES REQUIRED IMPORTED_TARGET GLOBAL
  exiv2 gio-2.0 lcms2 libbrotlidec libheif libjpeg libjxl libraw_r libtiff-4 libxxhash vips-cpp
  zlib)

# The tests link these objects again, with faults put in.
add_library(akin_decoder OBJECT)
akin_sources(akin_decoder *.cpp)
target_sources(akin_decoder PRIVATE ${PROJECT_SOURCE_DIR}/core/image/sidecars.cpp)
target_include_directories(akin_decoder PRIVATE ${PROJECT_SOURCE_DIR})
target_compile_options(akin_decoder PRIVATE -O1)
target_link_libraries(akin_decoder PUBLIC
  fmt::fmt nlohmann_json::nlohmann_json PkgConfig::DECODER_LIBRARIES)
add_executable(akin-decoder)
target_link_libraries(akin-decoder PRIVATE akin_decoder)
akin_install_program(akin-decoder ${CMAKE_INSTALL_LIBEXECDIR}/akin)

# Whatever links the core may start a decoder, so it is built with it and told where it installs.
add_dependencies(akin_image akin-decoder)
file(RELATIVE_PATH from_bin ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBEXECDIR}/akin)
set_source_files_properties(${PROJECT_SOURCE_DIR}/core/image/worker.cpp TARGET_DIRECTORY akin_image
  PROPERTIES COMPILE_DEFINITIONS "AKIN_DECODER_FROM_BIN=\"${from_bin}/akin-decoder\"")
