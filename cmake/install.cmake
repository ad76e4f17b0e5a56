# What `cmake --install` and CPack put in place: the program, its manuals, and the library.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS retroproof)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(DIRECTORY corpus DESTINATION ${CMAKE_INSTALL_DATADIR}/retroproof)

# The program writes these from its own options, so they cannot go stale.
add_custom_command(OUTPUT retroproof.1 retroproof.bash DEPENDS retroproof
  COMMAND retroproof manual > retroproof.1
  COMMAND retroproof completion > retroproof.bash)
add_custom_target(manuals ALL DEPENDS retroproof.1 retroproof.bash)
install(FILES ${CMAKE_BINARY_DIR}/retroproof.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_BINARY_DIR}/retroproof.bash RENAME retroproof
  DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)

# The program's own objects behind one header. They are joined in this order, so that a user's
# linker has only the fast copy of each inline function to choose from.
set(parts proofgames retro forward conditions support board problem notation api)
list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
add_custom_command(OUTPUT joined.o COMMAND ${CMAKE_CXX_COMPILER} -r -o joined.o ${objects}
  DEPENDS ${parts} COMMAND_EXPAND_LISTS VERBATIM)
add_library(library STATIC joined.o)
set_target_properties(library PROPERTIES OUTPUT_NAME retroproof EXPORT_NAME retroproof
  LINKER_LANGUAGE CXX)
target_compile_features(library INTERFACE cxx_std_17)
target_include_directories(library INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(library PRIVATE Threads::Threads fmt::fmt yaml-cpp uchardet)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/retroproof)
write_basic_package_version_file(retroproof-config-version.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS library EXPORT retroproof-targets)
install(DIRECTORY include/ TYPE INCLUDE)
install(EXPORT retroproof-targets NAMESPACE retroproof:: DESTINATION ${package_folder})
install(FILES cmake/retroproof-config.cmake ${CMAKE_BINARY_DIR}/retroproof-config-version.cmake
  DESTINATION ${package_folder})

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_FILE_NAME retroproof-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
if(RETROPROOF_NATIVE)
  # It may not run on another processor, and its name says so.
  string(APPEND CPACK_PACKAGE_FILE_NAME -native)
else()
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
endif()
set(CPACK_PACKAGE_VENDOR "The retroproof project")
set(CPACK_PACKAGE_CONTACT ${CPACK_PACKAGE_VENDOR})
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "verifier of chess proof games and retro problems")
set(CPACK_PACKAGE_DESCRIPTION "retroproof counts every game that reaches a diagram, orthodox or fairy,
and says whether the problem is sound. It also tests retractors, the legality
of positions and forward play. The package includes the solver as a C++ library.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, libfmt-dev, libuchardet-dev, libyaml-cpp-dev")
include(CPack)
