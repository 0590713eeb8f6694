# find_package(tilewright) gives the program tilewright::tilewright and the function tilewright_add_assets().
# A C++ project also gets the libraries. It should ask for the component `libraries` if it links them, so that
# a missing dependency is reported at once.
cmake_policy(PUSH)
cmake_policy(VERSION 3.25)
include(${CMAKE_CURRENT_LIST_DIR}/program.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/add_assets.cmake)

if(CMAKE_CXX_COMPILER_LOADED OR libraries IN_LIST tilewright_FIND_COMPONENTS)
  set(tilewright_need QUIET)
  if(libraries IN_LIST tilewright_FIND_COMPONENTS)
    set(tilewright_need REQUIRED)
  endif()
  include(${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake)
  include(${CMAKE_CURRENT_LIST_DIR}/libraries.cmake)
  set(tilewright_libraries_FOUND TRUE)
endif()
cmake_policy(POP)
