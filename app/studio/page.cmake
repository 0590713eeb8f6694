# Bundles the page in the build folder, from its lockfile, and embeds it.
find_program(NPM npm)
pkg_check_modules(httplib IMPORTED_TARGET GLOBAL cpp-httplib libcrypto) # Its header calls libcrypto too.
if(NOT NPM OR NOT httplib_FOUND)
  message(FATAL_ERROR "The studio needs npm and cpp-httplib. Install them, or configure with -DTILEWRIGHT_STUDIO=OFF.")
endif()
target_link_libraries(tilewright-studio PRIVATE PkgConfig::httplib PkgConfig::nettle)

set(page ${CMAKE_CURRENT_LIST_DIR}/page)
set(work ${CMAKE_CURRENT_BINARY_DIR}/page)
set(manifests ${page}/package.json ${page}/package-lock.json)
file(GLOB page_sources CONFIGURE_DEPENDS ${page}/*.ts ${page}/*.css ${page}/*.html ${page}/*.mjs)
set(package ${PROJECT_SOURCE_DIR}/engines/three/src)
file(GLOB package_sources CONFIGURE_DEPENDS ${package}/*.ts)
set(bundle index.html studio.js studio.css licences.txt)
list(TRANSFORM bundle PREPEND ${work}/dist/ OUTPUT_VARIABLE bundle_files)
file(MAKE_DIRECTORY ${work})

add_custom_command(OUTPUT ${work}/node_modules/.package-lock.json
  COMMAND ${CMAKE_COMMAND} -E copy ${manifests} .
  COMMAND ${NPM} ci --omit=dev --ignore-scripts --no-audit --no-fund --loglevel=error
  DEPENDS ${manifests} WORKING_DIRECTORY ${work} VERBATIM)
add_custom_command(OUTPUT ${bundle_files}
  COMMAND ${CMAKE_COMMAND} -E copy ${page_sources} .
  COMMAND ${CMAKE_COMMAND} -E copy_directory ${package} tilewright-three
  COMMAND ${NPM} run --silent bundle
  DEPENDS ${page_sources} ${package_sources} ${work}/node_modules/.package-lock.json WORKING_DIRECTORY ${work} VERBATIM)
tilewright_embed(tilewright-studio studio_page ${work}/dist ${bundle})
