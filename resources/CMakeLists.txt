install(FILES akin.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
# AppStream wants an id of three parts; `local` claims no domain.
install(FILES local.akin.Akin.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES akin.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES akin.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)

foreach(page IN ITEMS akin.1 akin-cli.1)
  set(packed ${CMAKE_CURRENT_BINARY_DIR}/${page}.gz)
  add_custom_command(OUTPUT ${packed} DEPENDS ${page}
    COMMAND gzip -9nc ${CMAKE_CURRENT_SOURCE_DIR}/${page} > ${packed})
  list(APPEND man_pages ${packed})
endforeach()
add_custom_target(akin-man-pages ALL DEPENDS ${man_pages})
install(FILES ${man_pages} DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
