# The linker diverts a few calls to the C library, so that tests can make files and drives fail.
add_executable(akin-faulty-decoder faulty_decoder.cpp)
target_link_libraries(akin-faulty-decoder PRIVATE akin_decoder)
target_link_options(akin-faulty-decoder PRIVATE LINKER:--wrap=fopen,--wrap=jpeg_start_decompress)

target_sources(pipeline_tests PRIVATE faulty_drive.cpp)
target_link_options(pipeline_tests PRIVATE LINKER:--wrap=readdir,--wrap=fstat)
add_dependencies(pipeline_tests akin-faulty-decoder)

# The decoder's tests write their files with libvips.
target_link_libraries(image_tests PRIVATE PkgConfig::DECODER_LIBRARIES)
add_dependencies(app_tests akin-cli)
add_dependencies(keywords_tests akin-cli)
