# What `cmake --install` and CPack lay out. Every path is relative, so a prefix can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/libgroup)
install(TARGETS libgroup EXPORT libgroup INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY libgroup/include/ TYPE INCLUDE)
install(EXPORT libgroup NAMESPACE libgroup:: FILE libgroup-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(libgroup-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/libgroup-config.cmake ${PROJECT_BINARY_DIR}/libgroup-config-version.cmake
        DESTINATION ${package_dir})

file(RELATIVE_PATH pc_includedir ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/libgroup.pc.in libgroup.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/libgroup.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

install(FILES README.md LICENSE TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY data DESTINATION ${CMAKE_INSTALL_DATADIR}/libgroup)

foreach(program grp grp-mpi)
  if(TARGET ${program})
    if(BUILD_SHARED_LIBS)
      file(RELATIVE_PATH to_library ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
      set_target_properties(${program} PROPERTIES INSTALL_RPATH "$ORIGIN/${to_library}")
    endif()
    install(TARGETS ${program})
  endif()
endforeach()

if(TARGET grp AND NOT CMAKE_CROSSCOMPILING)
  add_custom_command(OUTPUT grp.1 grp.bash DEPENDS grp
                     COMMAND grp manual > grp.1 COMMAND grp completion > grp.bash)
  add_custom_target(grp_manual ALL DEPENDS grp.1 grp.bash)
  install(FILES ${PROJECT_BINARY_DIR}/grp.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES ${PROJECT_BINARY_DIR}/grp.bash RENAME grp
          DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The libgroup developers")
  set(CPACK_PACKAGE_DESCRIPTION "The command-line tool grp, and the C++20 library libgroup.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION math)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgmp-dev, libcsv-dev, pkg-config")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-graph-dev, graphviz")
  include(CPack)
endif()
