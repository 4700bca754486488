install(FILES akin.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
# AppStream wants an id of three parts; `local` claims no domain.
install(FILES local.akin.Akin.metainfo.xml DESTINATION ${CMAKE_INSTALL_DATADIR}/metainfo)
install(FILES akin.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
install(FILES akin.png DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/256x256/apps)
