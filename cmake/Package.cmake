# `cpack` in the build folder makes a .deb for the release that it was built on.
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/akin)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATAROOTDIR}/doc/akin)
include(${CMAKE_CURRENT_LIST_DIR}/Notices.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_NAME akin)
set(CPACK_PACKAGE_CONTACT "The Akin project")
set(CPACK_PACKAGE_DESCRIPTION
"Akin finds pictures in your own folders that resemble one you choose, and
learns from the results that you mark. It has a window, akin, and a command
line, akin-cli.")
set(CPACK_STRIP_FILES ON)
set(CPACK_THREADS 0)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
# Linked libraries are found by dpkg-shlibdeps; these are loaded or read at run time.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, hicolor-icon-theme, shared-mime-info")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS
  "ca-certificates, libheif-plugin-dav1d, libheif-plugin-libde265, qt6-gtk-platformtheme, \
qt6-wayland, tuxpaint-stamps-default")
include(CPack)
