include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/tilewright)
install(TARGETS tilewright EXPORT program)
if(TILEWRIGHT_STUDIO)
  install(TARGETS tilewright-studio)
endif()
install(TARGETS tilewright_grammar tilewright_compiler tilewright_runtime tilewright_geometry tilewright_pipeline
  EXPORT libraries INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilewright)

# The public API: the headers that docs/library.md names, and those that they include.
set(public_headers
  tilewright
  pipeline/options
  geometry/blueprint geometry/csg/box geometry/mesh/mesh
  geometry/export/glb geometry/export/maps geometry/export/obj geometry/export/target
  geometry/kit/kit geometry/kit/surface geometry/kit/tile_model
  geometry/map/generator geometry/nav/agent geometry/level/assembly geometry/level/layout geometry/level/level geometry/level/model geometry/level/piece geometry/level/placement
  runtime/bake runtime/baker runtime/evaluate runtime/externals runtime/image/image runtime/parallel runtime/progress
  runtime/registry/memory_backend runtime/registry/registry runtime/registry/transfer
  compiler/compilation compiler/compile compiler/effects compiler/colour/colour compiler/parameters/parameter
  compiler/ir/node compiler/ir/op compiler/plan/plan compiler/project/project compiler/project/reader
  compiler/editing/complete compiler/editing/describe compiler/editing/format compiler/editing/links
  compiler/editing/overlay compiler/editing/rename
  grammar/diagnostic grammar/source)
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES ${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/tilewright/${folder})
endforeach()
install(EXPORT program NAMESPACE tilewright:: DESTINATION ${package_folder})
install(EXPORT libraries NAMESPACE tilewright:: DESTINATION ${package_folder})
write_basic_package_version_file(tilewright-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/tilewright-config.cmake cmake/dependencies.cmake cmake/add_assets.cmake
  ${PROJECT_BINARY_DIR}/tilewright-config-version.cmake DESTINATION ${package_folder})
install(FILES README.md CHANGELOG.md TYPE DOC)
install(FILES editors/neovim.lua editors/helix.toml DESTINATION ${CMAKE_INSTALL_DOCDIR}/editors)
install(DIRECTORY docs TYPE DOC)

# Installs what the program prints with the arguments that follow `name`.
function(tilewright_install_printed folder name)
  set(file ${PROJECT_BINARY_DIR}/printed/${name})
  add_custom_command(OUTPUT ${file} COMMAND tilewright ${ARGN} > ${file} DEPENDS tilewright VERBATIM)
  target_sources(tilewright_pages PRIVATE ${file})
  install(FILES ${file} DESTINATION ${folder})
endfunction()

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/printed)
add_custom_target(tilewright_pages ALL)
tilewright_install_printed(${CMAKE_INSTALL_MANDIR}/man1 tilewright.1 manual)
tilewright_install_printed(${CMAKE_INSTALL_DATADIR}/bash-completion/completions tilewright completion bash)
tilewright_install_printed(${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions _tilewright completion zsh)
tilewright_install_printed(${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d tilewright.fish completion fish)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The tilewright project")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
  set(CPACK_DEBIAN_PACKAGE_DESCRIPTION "The tilewright command, its C++ libraries and its CMake package.")
  include(CPack)
endif()
