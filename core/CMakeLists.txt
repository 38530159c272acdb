find_package(absl REQUIRED)
find_package(fmt REQUIRED)
find_package(simdjson REQUIRED)
find_package(TBB REQUIRED)
find_package(SQLite3 REQUIRED GLOBAL)
find_package(ZLIB REQUIRED GLOBAL)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Workbooks REQUIRED IMPORTED_TARGET GLOBAL xlsxwriter minizip)
pkg_check_modules(Highway REQUIRED IMPORTED_TARGET GLOBAL libhwy libhwy-contrib)
pkg_check_modules(Zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
pkg_check_modules(xxHash REQUIRED IMPORTED_TARGET libxxhash)

sources_in(sources .)
add_library(zipperlab_core STATIC ${sources})
target_link_libraries(zipperlab_core
  PUBLIC Qt6::Core
  PRIVATE absl::flat_hash_map absl::inlined_vector fmt::fmt simdjson::simdjson SQLite::SQLite3 TBB::tbb ZLIB::ZLIB
          absl::int128 PkgConfig::Highway PkgConfig::Workbooks PkgConfig::xxHash PkgConfig::Zstd)
# The sanitizers of debug builds bring their own allocator.
pkg_check_modules(Jemalloc IMPORTED_TARGET GLOBAL jemalloc)
if(LINUX AND Jemalloc_FOUND AND CMAKE_BUILD_TYPE STREQUAL Release)
  target_link_libraries(zipperlab_core PRIVATE PkgConfig::Jemalloc)
  set_source_files_properties(base/buffer.cpp PROPERTIES COMPILE_DEFINITIONS ZIPPERLAB_JEMALLOC SKIP_PRECOMPILE_HEADERS ON)
endif()
if(TARGET zipperlab_columnar)
  add_dependencies(zipperlab_core zipperlab_columnar)
endif()
target_precompile_headers(zipperlab_core PRIVATE <QStringList> <algorithm> <functional> <map> <memory> <mutex> <set> <span>)
