# tilewright_add_assets(<target> ROOT <dir> OUTPUT_DIRECTORY <dir> [SOURCES <file>...] [OPTIONS <argument>...])
#
# Adds <target>, which builds each source in a command of its own. SOURCES are named from ROOT, and are by default
# all the sources under it. A depfile makes each command run again when anything that it read changes.
function(tilewright_add_assets target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "ROOT;OUTPUT_DIRECTORY" "SOURCES;OPTIONS")
  if(NOT arg_ROOT OR NOT arg_OUTPUT_DIRECTORY OR arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "usage: tilewright_add_assets(<target> ROOT <dir> OUTPUT_DIRECTORY <dir> "
                        "[SOURCES <file>...] [OPTIONS <argument>...])")
  endif()
  cmake_path(ABSOLUTE_PATH arg_ROOT BASE_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" NORMALIZE)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
  if(NOT arg_SOURCES)
    file(GLOB_RECURSE arg_SOURCES CONFIGURE_DEPENDS RELATIVE "${arg_ROOT}"
      "${arg_ROOT}/*.recipe" "${arg_ROOT}/*.vtex" "${arg_ROOT}/*.vmap" "${arg_ROOT}/*.tgraph")
    list(FILTER arg_SOURCES EXCLUDE REGEX "(^|/)\\.")
  endif()

  # The commands hold relative paths only, so they read the same in every checkout.
  file(REAL_PATH "${CMAKE_CURRENT_BINARY_DIR}" here)
  file(REAL_PATH "${arg_ROOT}" real_root)
  file(RELATIVE_PATH root "${here}" "${real_root}")
  file(RELATIVE_PATH output "${CMAKE_CURRENT_BINARY_DIR}" "${arg_OUTPUT_DIRECTORY}")
  set(stamps "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${arg_ROOT}" NORMALIZE OUTPUT_VARIABLE file)
    file(RELATIVE_PATH name "${arg_ROOT}" "${file}")
    string(SHA1 id "${target} ${name}")
    cmake_path(APPEND output .tilewright ${id} OUTPUT_VARIABLE stamp)
    add_custom_command(OUTPUT "${stamp}"
      COMMAND tilewright::tilewright build "./${root}/${name}" --part-of "./${root}" -o "./${output}"
              --no-cache --depfile "${stamp}.d" --depfile-target "${stamp}" ${arg_OPTIONS}
      COMMAND ${CMAKE_COMMAND} -E touch "${stamp}"
      DEPENDS "${file}" tilewright::tilewright
      DEPFILE "${CMAKE_CURRENT_BINARY_DIR}/${stamp}.d"
      COMMENT "Building ${name}"
      VERBATIM)
    list(APPEND stamps "${CMAKE_CURRENT_BINARY_DIR}/${stamp}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${stamps})
endfunction()
