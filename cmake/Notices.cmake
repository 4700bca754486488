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
if(AKIN_SHIPS_COMPILER_RUNTIME)
  string(APPEND notices "\n======== libstdc++ and libgcc_s, in lib/akin ========

These are part of GCC ${CMAKE_CXX_COMPILER_VERSION}, copyright the Free Software Foundation, Inc.
They come under the GNU General Public License, version 3 or later (on Debian in
/usr/share/common-licenses/GPL-3), with the GCC Runtime Library Exception, version 3.1
(https://www.gnu.org/licenses/gcc-exception-3.1.html). Their source is at https://gcc.gnu.org.\n")
endif()
file(WRITE ${PROJECT_BINARY_DIR}/copyright "${notices}")
install(FILES ${PROJECT_BINARY_DIR}/copyright DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/akin)
