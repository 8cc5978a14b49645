file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
if(NOT CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  list(FILTER sources EXCLUDE REGEX "simd/avx")
endif()

add_library(libgroup ${sources})
add_library(libgroup::libgroup ALIAS libgroup)
set_target_properties(libgroup PROPERTIES OUTPUT_NAME group SOVERSION ${PROJECT_VERSION})
target_compile_features(libgroup PUBLIC cxx_std_20)
target_include_directories(libgroup PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                           PRIVATE src ${LIBGROUP_XXHASH_INCLUDE_DIRS} ${LIBGROUP_CSV_INCLUDE_DIR})
target_link_libraries(libgroup PUBLIC PkgConfig::LIBGROUP_GMP PRIVATE OpenMP::OpenMP_CXX ${LIBGROUP_CSV}
                      $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
set_source_files_properties(src/support/version.cpp PROPERTIES
                            COMPILE_DEFINITIONS LIBGROUP_VERSION="${PROJECT_VERSION}")
target_precompile_headers(libgroup PRIVATE
  <algorithm> <functional> <map> <memory> <optional> <random> <set> <span> <sstream> <stop_token>
  <vector> <gmpxx.h>)
libgroup_compile_by_folder(libgroup)
