# A GCC that is newer than the system's comes with its own libstdc++ and libgcc_s. The programs use
# those: from where they lie while in the build folder, and from lib/akin once installed.
foreach(name IN ITEMS libstdc++.so.6 libgcc_s.so.1)
  execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=${name}
    OUTPUT_VARIABLE library OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  file(REAL_PATH ${library} library)
  if(library MATCHES "^(/usr)?/lib" OR NOT EXISTS ${library})
    continue()
  endif()
  set(AKIN_SHIPS_COMPILER_RUNTIME ON)
  cmake_path(GET library PARENT_PATH folder)
  list(APPEND CMAKE_BUILD_RPATH ${folder})
  install(FILES ${library} DESTINATION lib/akin RENAME ${name})
  install(CODE "if(CMAKE_INSTALL_DO_STRIP)
    execute_process(COMMAND \"${CMAKE_STRIP}\"
      \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/lib/akin/${name}\")
  endif()")
endforeach()

# Installs a program in a folder below the prefix.
function(akin_install_program target folder)
  install(TARGETS ${target} DESTINATION ${folder})
  if(AKIN_SHIPS_COMPILER_RUNTIME)
    cmake_path(ABSOLUTE_PATH folder BASE_DIRECTORY ${CMAKE_INSTALL_PREFIX})
    file(RELATIVE_PATH to_libraries ${folder} ${CMAKE_INSTALL_PREFIX}/lib/akin)
    set_target_properties(${target} PROPERTIES INSTALL_RPATH $ORIGIN/${to_libraries})
  endif()
endfunction()
