find_package(PkgConfig REQUIRED)
find_package(pegtl 3 REQUIRED)
find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
find_package(PNG REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(nlohmann_json REQUIRED)
find_package(TinyGLTF REQUIRED)
find_package(tinyobjloader REQUIRED)
find_package(CLI11 REQUIRED)
pkg_check_modules(isal REQUIRED IMPORTED_TARGET libisal)

# Only Highway's headers are used; runtime/simd.hpp says why.
find_path(HWY_INCLUDE_DIR hwy/highway.h REQUIRED)
