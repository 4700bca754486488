# Writes the package's copyright file, with the notices of the libraries whose code is compiled into
# Akin's programs. They come from the Debian packages that it is built with.
set(compiled_in libcli11-dev libeigen3-dev libfmt-dev libopencv-core-dev libsqlitecpp-dev
  libxxhash-dev nlohmann-json3-dev)

set(notices "Akin's programs hold code of the libraries below, whose notices follow.
docs/install.md says which licences bind those who distribute Akin.\n")
foreach(package IN LISTS compiled_in)
  set(notice /usr/share/doc/${package}/copyright)
  if(EXISTS ${notice})
    file(READ ${notice} text)
  else()
    message(WARNING "${notice} is missing. Add that library's notice before you distribute Akin.")
    set(text "Its notice was not on the system that built this.\n")
  endif()
  string(APPEND notices "\n======== ${package} ========\n\n${text}")
endforeach()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${notices}")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/akin)
