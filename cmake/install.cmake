# What is installed besides each part's own files: the CMake package, the manual, and the .deb.

include(CMakePackageConfigHelpers)

# The assembler and the model, for find_package(comet2).
set(package_dir lib/cmake/comet2)
install(TARGETS comet2_base comet2_golden comet2_asm EXPORT comet2 ARCHIVE DESTINATION lib)
install(DIRECTORY base/include golden/include asm/include DESTINATION .)
install(EXPORT comet2 NAMESPACE comet2:: FILE comet2-targets.cmake DESTINATION ${package_dir})
write_basic_package_version_file(comet2-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/comet2-config.cmake ${PROJECT_BINARY_DIR}/comet2-config-version.cmake
        DESTINATION ${package_dir})

install(FILES README.md README.ja.md CHANGELOG.md CONTRIBUTING.md LICENSE DESTINATION share/doc/comet2)
install(DIRECTORY docs DESTINATION share/doc/comet2)

if(NOT COMET2_TOOLS)
  return()
endif()

add_custom_command(OUTPUT comet2.1
  COMMAND ${PROJECT_SOURCE_DIR}/cmake/man_page.sh $<TARGET_FILE:comet2> comet2.1
  DEPENDS comet2 cmake/man_page.sh COMMENT "Writing the man page" VERBATIM)
add_custom_target(man_page ALL DEPENDS comet2.1)
add_custom_target(installed_files DEPENDS man_page)
install(FILES ${PROJECT_BINARY_DIR}/comet2.1 DESTINATION share/man/man1)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The comet2 authors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION electronics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libfmt-dev, libutf8proc-dev, pkg-config") # For the libraries.
if(COMET2_HAVE_CORES)
  # --core builds against a runtime that fits this one version of Verilator.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS
      "verilator (>= ${COMET2_VERILATOR_VERSION})" "verilator (<< ${COMET2_VERILATOR_VERSION}.1)"
      g++ libsystemc-dev)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gtkwave, iverilog, yosys")
  string(APPEND CPACK_DEBIAN_PACKAGE_SUGGESTS ", ghdl")
  list(JOIN CPACK_DEBIAN_PACKAGE_DEPENDS ", " CPACK_DEBIAN_PACKAGE_DEPENDS)
endif()
include(CPack)
